package dev.sluice.cli.profile;

import dev.sluice.cli.Console;
import java.util.Optional;

/** Asks the wizard's questions. They go to standard error, so that they are seen even when output is redirected. */
record Dialogue(Console console) {
    /** A number from 1 up to the count, which is 1 if the user just presses Enter. */
    int choose(String question, int count) {
        while (true) {
            String answer = ask(question + " [1]").orElse("");
            int number = answer.isEmpty() ? 1 : answer.matches("\\d{1,4}") ? Integer.parseInt(answer) : 0;
            if (number >= 1 && number <= count) {
                return number;
            }
            console.say("Type a number from 1 to " + count + ".");
        }
    }

    /** Enter means yes, and the end of input means no. */
    boolean confirm(String question) {
        return ask(question + " [Y/n]")
                .filter(answer -> answer.matches("(?i)|y|yes"))
                .isPresent();
    }

    private Optional<String> ask(String question) {
        console.out().flush();
        console.err().print(question + " ");
        console.err().flush();
        return console.readLine().map(String::strip);
    }
}
