package dev.sluice.server.postgres.message;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The encodings that a client may ask for, by PostgreSQL's names. In each, an ASCII byte is always that character. */
public enum ClientEncoding {
    UTF8("UTF-8", "UNICODE"),
    /** It asks that nothing be converted, so it gets the server's own encoding. */
    SQL_ASCII("UTF-8", "SQLASCII"),
    LATIN1("ISO-8859-1", "ISO88591"),
    LATIN2("ISO-8859-2", "ISO88592"),
    LATIN9("ISO-8859-15", "ISO885915"),
    WIN1250("windows-1250", "WINDOWS1250"),
    WIN1251("windows-1251", "WINDOWS1251"),
    WIN1252("windows-1252", "WINDOWS1252"),
    WIN1253("windows-1253", "WINDOWS1253"),
    WIN1254("windows-1254", "WINDOWS1254"),
    WIN1257("windows-1257", "WINDOWS1257");

    private final Charset charset;
    private final String alias;

    ClientEncoding(String charset, String alias) {
        this.charset = Charset.forName(charset);
        this.alias = alias;
    }

    /** Only letters and digits count, as in PostgreSQL. */
    public static Optional<ClientEncoding> named(String name) {
        String bare = name.replaceAll("[^A-Za-z0-9]", "").toUpperCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(encoding -> encoding.name().equals(bare) || encoding.alias.equals(bare))
                .findFirst();
    }

    Charset charset() {
        return charset;
    }

    String decode(ByteBuffer bytes) {
        try {
            String text = charset.newDecoder().decode(bytes).toString();
            if (text.indexOf('\0') < 0) {
                return text;
            }
            throw PgState.CHARACTER_NOT_IN_REPERTOIRE.error("Text may not hold the byte 0x00.");
        } catch (CharacterCodingException e) {
            throw PgState.CHARACTER_NOT_IN_REPERTOIRE.error("The client sent bytes that are not " + this + " text.");
        }
    }
}
