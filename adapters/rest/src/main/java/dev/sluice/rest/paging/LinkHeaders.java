package dev.sluice.rest.paging;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;

/** The Link header of RFC 8288. */
final class LinkHeaders {
    /** An address in angle brackets, which may hold commas, then its parameters, whose quoted values may too. */
    private static final Pattern LINK = Pattern.compile("<([^<>]*+)>((?:[^\"<,]++|\"[^\"]*+\")*+)");

    private static final Pattern PARAMETER = Pattern.compile(";\\s*+([\\w*-]++)\\s*+=\\s*+(\"[^\"]*+\"|[^;]*+)");

    private LinkHeaders() {}

    static Optional<String> next(Headers headers) {
        Matcher link = LINK.matcher(String.join(", ", headers.values("Link")));
        while (link.find()) {
            if (PARAMETER
                    .matcher(link.group(2).toLowerCase(Locale.ROOT))
                    .results()
                    .anyMatch(parameter -> parameter.group(1).equals("rel")
                            && List.of(parameter.group(2).split("[\"'\\s]+")).contains("next"))) {
                return Optional.of(link.group(1).strip()).filter(address -> !address.isEmpty());
            }
        }
        return Optional.empty();
    }
}
