package dev.sluice.odata.model;

/** A version of the protocol. Version 1 is spoken to as version 2, and 4.01 as 4. */
public enum ODataVersion {
    V2,
    V3,
    V4;

    public int number() {
        return Integer.parseInt(name().substring(1));
    }
}
