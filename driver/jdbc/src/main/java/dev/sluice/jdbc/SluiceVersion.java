package dev.sluice.jdbc;

import com.google.common.base.Splitter;
import java.util.ResourceBundle;

/** A release of Sluice, such as {@code 0.1.0}. */
public record SluiceVersion(String text) {
    public static final SluiceVersion CURRENT = new SluiceVersion(
            ResourceBundle.getBundle("dev.sluice.jdbc.version").getString("version"));

    public int major() {
        return part(0);
    }

    public int minor() {
        return part(1);
    }

    private int part(int index) {
        return Integer.parseInt(Splitter.on('.').splitToList(text).get(index));
    }
}
