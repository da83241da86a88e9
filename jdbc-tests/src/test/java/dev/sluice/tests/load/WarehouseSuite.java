package dev.sluice.tests.load;

import org.junit.jupiter.api.Nested;

/** What every warehouse must do. A warehouse's test extends this, and adds what is its own. */
abstract class WarehouseSuite {
    abstract TestWarehouse warehouse();

    @Nested
    class Modes extends ModeCases {
        Modes() {
            super(warehouse());
        }
    }

    @Nested
    class Changes extends ChangeCases {
        Changes() {
            super(warehouse());
        }
    }

    @Nested
    class Incremental extends IncrementalCases {
        Incremental() {
            super(warehouse());
        }
    }

    @Nested
    class Feeds extends FeedCases {
        Feeds() {
            super(warehouse());
        }
    }

    @Nested
    class Layouts extends LayoutCases {
        Layouts() {
            super(warehouse());
        }
    }

    @Nested
    class Types extends TypeCases {
        Types() {
            super(warehouse());
        }
    }

    @Nested
    class Transforms extends TransformCases {
        Transforms() {
            super(warehouse());
        }
    }

    @Nested
    class WholeSource extends WholeSourceCases {
        WholeSource() {
            super(warehouse());
        }
    }

    @Nested
    class Failures extends FailureCases {
        Failures() {
            super(warehouse());
        }
    }
}
