package dev.sluice.rest.profile;

/** The part of a request that carries a value. */
public enum RequestPart {
    PATH,
    QUERY,
    HEADER,
    BODY
}
