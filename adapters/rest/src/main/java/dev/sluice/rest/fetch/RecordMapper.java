package dev.sluice.rest.fetch;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.rest.reply.RecordText;
import java.io.IOException;

/** Consumes the record that a parser is on. After a failure it may be given the same record again. */
public interface RecordMapper<T> {
    T map(JsonParser parser) throws IOException;

    /** Keeps each record as its text. */
    RecordMapper<RecordText> TEXT = new RecordMapper<>() {
        @Override
        public RecordText map(JsonParser parser) throws IOException {
            parser.skipChildren();
            return RecordText.NULL;
        }

        @Override
        public RecordText withText(RecordText mapped, RecordText text) {
            return text.copy();
        }
    };

    /** Has the last word on a record, once its text is known. */
    default T withText(T mapped, RecordText text) {
        return mapped;
    }
}
