package dev.sluice.odata.slice;

import dev.sluice.odata.query.UrlLiterals;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;

/** The ways in which services are known to order GUIDs. Each lists the bytes as they are written, the weightiest first. */
enum GuidScale implements KeyScale {
    /** As text, as PostgreSQL, SAP HANA and .NET's {@code Guid} do. */
    WRITTEN("0123456789abcdef", false),
    /** As SQL Server does, and so Dataverse and Business Central. */
    SQL_SERVER("abcdef8976543210", false),
    /** As the bytes of .NET's {@code ToByteArray}, which other databases store. */
    LITTLE_ENDIAN("3210547689abcdef", false),
    /** As two signed longs, as Java's {@code UUID} does. */
    SIGNED("0123456789abcdef", true);

    private static final int BYTES = 16;
    private static final HexFormat HEX = HexFormat.of();

    private final String places;
    private final boolean signed;

    GuidScale(String places, boolean signed) {
        this.places = places;
        this.signed = signed;
    }

    @Override
    public boolean holds(Object value) {
        return UrlLiterals.isGuid((String) value);
    }

    @Override
    public BigInteger position(Object value) {
        byte[] written = HEX.parseHex(((String) value).replace("-", ""));
        byte[] ranked = new byte[BYTES];
        for (int rank = 0; rank < BYTES; rank++) {
            ranked[rank] = (byte) (written[place(rank)] ^ sign(rank));
        }
        return new BigInteger(1, ranked);
    }

    @Override
    public Object valueAt(BigInteger position) {
        ByteBuffer written = ByteBuffer.allocate(BYTES);
        for (int rank = 0; rank < BYTES; rank++) {
            written.put(place(rank), (byte)
                    (position.shiftRight(Byte.SIZE * (BYTES - 1 - rank)).intValue() ^ sign(rank)));
        }
        return new UUID(written.getLong(), written.getLong()).toString();
    }

    private int place(int rank) {
        return HexFormat.fromHexDigit(places.charAt(rank));
    }

    private int sign(int rank) {
        return signed && rank % Long.BYTES == 0 ? 0x80 : 0;
    }
}
