package dev.sluice.spi.yaml;

import dev.sluice.spi.yaml.YamlNode.YamlPosition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns SnakeYAML's graph into a tree of located nodes, expanding aliases and merge keys within limits. */
final class NodeBuilder {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_NODES = 1_000_000;
    private static final String TOO_DEEP = "The file is nested more than " + MAX_DEPTH + " levels deep.";

    /** Advice for the parser's problems, by a phrase in each. The problems themselves can quote a secret. */
    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("(TAB)", "Indent with spaces, not tabs."),
            Map.entry("escape", "Inside double quotes a backslash starts an escape. Use single quotes."),
            Map.entry("quoted scalar", "A quote is not closed."),
            Map.entry("flow", "Check the brackets and commas, and quote any value that holds one of , [ ] { }."),
            Map.entry("single document", "The file must hold one document, with no second ---."),
            Map.entry("block mapping", "Check the indentation and the quotes."),
            Map.entry("simple key", "Each line needs the form name: value."),
            Map.entry("mapping values", "Check the indentation, and quote any value that holds a colon and a space."));

    /** In a line's indentation, or after its key. */
    private static final Pattern ODD_SPACE = Pattern.compile(" *+(?:[\\w-]++:)?[\\p{Zs}&&[^ ]]");

    private final Mistakes mistakes;
    private int nodes;

    NodeBuilder(Mistakes mistakes) {
        this.mistakes = mistakes;
    }

    YamlNode build(String text) {
        Node root = compose(text);
        return root == null
                ? YamlNode.scalar(new YamlPosition(mistakes, 1, 1, ""), "", false)
                : build(root, placeOf(root, ""), 0);
    }

    private @Nullable Node compose(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(MAX_DEPTH);
        options.setMaxAliasesForCollections(MAX_NODES);
        StreamReader reader = new StreamReader(text);
        try {
            return new Composer(new ParserImpl(reader, options), new Resolver(), options).getSingleNode();
        } catch (MarkedYAMLException e) {
            refusePastedMarks(text, e.getProblemMark().getLine() + 1);
            throw mistakes.fatal(lineOf(e), "", "This is not valid YAML. " + adviceFor(e));
        } catch (ReaderException e) {
            int offset = Math.max(0, text.indexOf(e.getCodePoint()));
            int line = (int) text.substring(0, offset + 1).lines().count();
            throw mistakes.fatal(line, "", "This line holds a control character.");
        } catch (YAMLException | NumberFormatException e) {
            boolean deep = String.valueOf(e.getMessage()).contains("Nesting");
            throw mistakes.fatal(reader.getLine() + 1, "", deep ? TOO_DEEP : "This is not valid YAML.");
        }
    }

    /** Text that is copied from a web page brings marks which the parser's own complaint would never lead anybody to. */
    private void refusePastedMarks(String text, int lastLine) {
        List<String> lines = text.lines().limit(lastLine).toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).startsWith("```")) {
                throw mistakes.fatal(
                        i + 1, "", "This is Markdown's fence around the YAML. Remove the lines of backticks.");
            }
            if (ODD_SPACE.matcher(lines.get(i)).lookingAt()) {
                throw mistakes.fatal(
                        i + 1,
                        "",
                        "This line has a no-break or wide space where YAML needs a plain one. Type it again.");
            }
        }
    }

    /** What was left open is found wanting lines later, so the line where it began is the one to show. */
    private static int lineOf(MarkedYAMLException e) {
        boolean leftOpen =
                e.getContextMark() != null && String.valueOf(e.getContext()).matches(".*(scanning|flow).*");
        return (leftOpen ? e.getContextMark() : e.getProblemMark()).getLine() + 1;
    }

    private static String adviceFor(MarkedYAMLException e) {
        String problem = e.getContext() + " " + e.getProblem();
        return ADVICE.stream()
                .filter(advice -> problem.contains(advice.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("Put quotes around a value that starts with a symbol.");
    }

    private YamlNode build(Node node, YamlPosition place, int depth) {
        if (depth > MAX_DEPTH) {
            throw mistakes.fatal(place.line(), "", TOO_DEEP);
        }
        if (++nodes > MAX_NODES) {
            throw mistakes.fatal(
                    place.line(), "", "The file holds over a million values, counting each use of an alias.");
        }
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            mistakes.add(place.line(), place.field(), "Put quotes around a value that starts with !.");
        }
        if (node instanceof ScalarNode scalar) {
            return YamlNode.scalar(place, scalar.getValue(), !scalar.isPlain());
        }
        if (node instanceof SequenceNode sequence) {
            List<YamlNode> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(build(item, placeOf(item, place.field() + "[" + items.size() + "]"), depth + 1));
            }
            return YamlNode.list(place, List.copyOf(items));
        }
        return YamlNode.mapping(place, entries((MappingNode) node, place, depth));
    }

    private Map<String, YamlNode> entries(MappingNode mapping, YamlPosition place, int depth) {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        List<YamlNode> merged = new ArrayList<>();
        for (NodeTuple tuple : mapping.getValue()) {
            int line = tuple.getKeyNode().getStartMark().getLine() + 1;
            if (!(tuple.getKeyNode() instanceof ScalarNode key) || isStray(tuple, mapping)) {
                // Such a key is often the tail of a value, as in {password: a,b}, so it is not named.
                mistakes.add(
                        line,
                        place.field(),
                        "An entry is not of the form name: value. Put a space after the colon, and quotes around a value"
                                + " that holds a comma or a brace.");
            } else if (key.getTag().equals(Tag.MERGE)) {
                YamlNode value = build(tuple.getValueNode(), place, depth + 1);
                merged.addAll(value.kind() == YamlNode.YamlKind.LIST ? value.items() : List.of(value));
            } else {
                YamlNode value = build(tuple.getValueNode(), placeOf(key, place.fieldOf(key.getValue())), depth + 1);
                YamlNode first = entries.putIfAbsent(key.getValue(), value);
                if (first != null) {
                    value.mistake("This is given twice, first on line " + first.line() + ".");
                }
            }
        }
        merged.forEach(defaults -> defaults.entries().forEach(entries::putIfAbsent));
        return Collections.unmodifiableMap(entries);
    }

    private static boolean isStray(NodeTuple tuple, MappingNode mapping) {
        return mapping.getFlowStyle() == FlowStyle.FLOW
                && tuple.getValueNode() instanceof ScalarNode value
                && value.isPlain()
                && value.getValue().isEmpty();
    }

    private YamlPosition placeOf(Node node, String field) {
        Mark mark = node.getStartMark();
        return new YamlPosition(mistakes, mark.getLine() + 1, mark.getColumn() + 1, field);
    }
}
