package dev.sluice.rest.profile;

import com.fasterxml.jackson.databind.JsonNode;

/** How the repeating element becomes records, into which columns then point. */
public enum RowShape {
    /** {@link #ARRAY}, {@link #PARALLEL} or {@link #OBJECT}, by what is there. */
    AUTO,
    /** Each element is a record. */
    ARRAY,
    /** The value is the one record. */
    OBJECT,
    /** Each entry of an object is a record with the fields {@code key} and {@code value}. */
    MAP,
    /** An object holds arrays of one length, and record n has element n of each. */
    PARALLEL,
    /** An array of arrays, of which the first names the fields of the others. */
    HEADED,
    /** The reply is any number of JSON values, one a line, and each holds a record. */
    LINES;

    /** What {@link #AUTO} makes of a value. */
    public static RowShape of(JsonNode value) {
        if (value.isArray()) {
            return ARRAY;
        }
        return value.size() > 1 && parallelArrays(value) == value.size() ? PARALLEL : OBJECT;
    }

    /** How many arrays an object holds, if they are equally long and hold only scalars; else 0. */
    public static long parallelArrays(JsonNode object) {
        boolean parallel = object.valueStream()
                                .filter(JsonNode::isArray)
                                .map(JsonNode::size)
                                .distinct()
                                .count()
                        == 1
                && object.valueStream()
                        .filter(JsonNode::isArray)
                        .flatMap(JsonNode::valueStream)
                        .allMatch(JsonNode::isValueNode);
        return parallel ? object.valueStream().filter(JsonNode::isArray).count() : 0;
    }
}
