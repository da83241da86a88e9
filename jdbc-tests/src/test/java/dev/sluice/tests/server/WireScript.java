package dev.sluice.tests.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/** Messages written one to a line, in the form that the top of conversations.txt describes. */
public record WireScript(String title, List<String> lines) {
    public static List<WireScript> conversations() throws IOException {
        String text = Resources.toString(WireScript.class.getResource("conversations.txt"), UTF_8);
        return Splitter.on("\n\n")
                .splitToStream(text.strip())
                .skip(1)
                .map(block -> block.lines().toList())
                .map(lines -> new WireScript(lines.get(0).substring(2), lines.subList(1, lines.size())))
                .toList();
    }

    public List<byte[]> messages() {
        return lines.stream().map(WireScript::encode).toList();
    }

    private static byte[] encode(String line) {
        List<String> parts = Splitter.on('|').trimResults().splitToList(line + "||||");
        return switch (parts.get(0)) {
            case "Parse" ->
                WireClient.message('P', parts.get(1), parts.get(2), counted(parts.get(3), Integer::valueOf));
            case "Bind" ->
                WireClient.message(
                        'B',
                        parts.get(1),
                        parts.get(2),
                        counted(parts.get(3), value -> (short) (value.startsWith("0x") ? 1 : 0)),
                        counted(parts.get(3), WireScript::parameter),
                        counted(parts.get(4), Short::valueOf));
            case "Describe", "Close" ->
                WireClient.message(line.charAt(0), (byte) parts.get(1).charAt(0), parts.get(2));
            case "Execute" ->
                WireClient.message('E', parts.get(1), parts.get(2).isEmpty() ? 0 : Integer.parseInt(parts.get(2)));
            case "Flush" -> WireClient.message('H');
            case "Sync" -> WireClient.message('S');
            default -> WireClient.message('Q', line);
        };
    }

    private static List<Object> counted(String items, Function<String, Object> encoding) {
        List<Object> encoded = Splitter.on(';')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(items)
                .map(encoding)
                .toList();
        return List.of((short) encoded.size(), encoded);
    }

    private static byte[] parameter(String text) {
        return WireClient.value(
                text.equals("NULL")
                        ? null
                        : text.startsWith("0x") ? HexFormat.of().parseHex(text.substring(2)) : text.getBytes(UTF_8));
    }

    /** Plays the script, and gives each message with the replies to it, but with those that report settings in order. */
    List<String> play(WireClient client) throws IOException {
        List<String> transcript = new ArrayList<>();
        for (String line : lines) {
            byte[] message = encode(line);
            client.send(message);
            transcript.add("> " + line);
            if (message[0] == 'Q' || message[0] == 'S') {
                List<WireClient.Reply> replies = client.readUntilReady();
                for (int i = replies.size() - 1; i > 0; i--) {
                    // Whether columns are described before a failure depends on how early a planner meets it.
                    if (message[0] == 'Q'
                            && replies.get(i).type() == 'E'
                            && replies.get(i - 1).type() == 'T') {
                        replies.remove(--i);
                    }
                }
                replies.stream()
                        .filter(reply -> reply.type() != 'S')
                        .map(Object::toString)
                        .forEach(transcript::add);
                replies.stream()
                        .filter(reply -> reply.type() == 'S')
                        .map(Object::toString)
                        .sorted()
                        .forEach(transcript::add);
            }
        }
        return transcript;
    }
}
