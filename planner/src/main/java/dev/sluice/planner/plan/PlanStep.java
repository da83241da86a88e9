package dev.sluice.planner.plan;

import dev.sluice.planner.exec.Operator;
import java.util.List;

/** An operator, and what EXPLAIN calls its fields. */
record PlanStep(Operator operator, List<String> names) {}
