package dev.sluice.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the sentence meant for people in an error's body: JSON, XML, HTML or plain text. */
public final class ErrorBodies {
    private static final List<String> JSON_PLACES = List.of(
            "/error/message/value",
            "/error/message",
            "/odata.error/message/value",
            "/error_description",
            "/message",
            "/Message",
            "/detail",
            "/errors/0/message",
            "/errors/0/detail",
            "/errors/0",
            "/errorMessages/0",
            "/0/message",
            "/description",
            "/title",
            "/error");
    private static final Pattern ELEMENT =
            Pattern.compile("<(?:\\w{1,20}:)?(?:message|title)\\b[^<>]*>([^<]*)<", Pattern.CASE_INSENSITIVE);

    private ErrorBodies() {}

    public static String message(String body) {
        String text = body.strip();
        if (text.startsWith("<")) {
            Matcher element = ELEMENT.matcher(text);
            return element.find() ? unescape(element.group(1)) : "";
        }
        try {
            JsonNode json = Json.tree(text);
            return JSON_PLACES.stream()
                    .map(json::at)
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .findFirst()
                    .orElse(json.isEmpty() ? json.asText() : json.toString());
        } catch (IOException notJson) {
            return text;
        }
    }

    private static String unescape(String markup) {
        return markup.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&apos;", "'")
                .replace("&#39;", "'")
                .replace("&amp;", "&");
    }
}
