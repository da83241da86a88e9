package dev.sluice.cli;

import dev.sluice.cli.output.TerminalText;
import dev.sluice.cli.script.BoundStatement;
import dev.sluice.jdbc.session.Rehearsal;
import java.sql.SQLException;
import java.util.List;

/** {@code --dry-run}: prints each statement's plan, and stops at the first that would fail. */
record DryRun(StatementRunner runner, Console console) {
    void check(List<BoundStatement> steps) throws SQLException {
        Rehearsal rehearsal = new Rehearsal(runner.session());
        int doubted = 0;
        for (BoundStatement step : steps) {
            Rehearsal.Outcome outcome = runner.rehearse(step, rehearsal);
            print(step.written().start().atLine(runner.session().mask(step.summary())));
            outcome.plan().forEach(line -> print("  " + line));
            if (outcome.doubt().isPresent()) {
                print("  Not checked, as only a real run can tell. For now: "
                        + step.locate(outcome.doubt().get()));
                doubted++;
            }
        }
        console.say("Checked " + (steps.size() - doubted) + " of " + steps.size()
                + (steps.size() == 1 ? " statement" : " statements") + ". Nothing was changed.");
    }

    private void print(String line) {
        console.out().println(TerminalText.escape(line));
    }
}
