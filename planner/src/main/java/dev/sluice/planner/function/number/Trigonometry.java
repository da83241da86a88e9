package dev.sluice.planner.function.number;

import dev.sluice.planner.function.overload.Library;
import java.util.function.DoubleUnaryOperator;

/** Trigonometry in radians and in degrees, where the common angles come out exact. */
final class Trigonometry {
    private Trigonometry() {}

    static void define(Library library) {
        library.define("PI() double", a -> Math.PI);
        MathFunctions.real(library, "DEGREES", x -> x / (Math.PI / 180));
        MathFunctions.real(library, "RADIANS", x -> x * (Math.PI / 180));
        MathFunctions.real(library, "SIN", Math::sin);
        MathFunctions.real(library, "COS", Math::cos);
        MathFunctions.real(library, "TAN", Math::tan);
        MathFunctions.real(library, "ASIN", Math::asin);
        MathFunctions.real(library, "ACOS", Math::acos);
        MathFunctions.real(library, "ATAN", Math::atan);
        MathFunctions.real(library, "SIND", Trigonometry::sind);
        MathFunctions.real(library, "COSD", Trigonometry::cosd);
        MathFunctions.real(library, "ASIND", x -> degrees(Math.asin(x)));
        MathFunctions.real(library, "ACOSD", x -> degrees(Math.acos(x)));
        MathFunctions.real(library, "ATAND", x -> degrees(Math.atan(x)));
        MathFunctions.real(library, "ASINH", Trigonometry::asinh);
        MathFunctions.real(library, "ACOSH", x -> x < 1 ? Double.NaN : asinh(Math.sqrt(x - 1) * Math.sqrt(x + 1)));
        library.define("ATAN2(double, double) double", a -> Math.atan2(a.real(0), a.real(1)));
        library.define("ATAN2D(double, double) double", a -> degrees(Math.atan2(a.real(0), a.real(1))));
        withPoles(library, "COT", x -> 1 / Math.tan(x));
        withPoles(library, "TAND", x -> sind(x) / cosd(x) + 0.0);
        withPoles(library, "COTD", x -> cosd(x) / sind(x) + 0.0);
        withPoles(library, "SINH", Math::sinh);
        withPoles(library, "COSH", Math::cosh);
        withPoles(library, "TANH", Math::tanh);
        withPoles(library, "ATANH", x -> (Math.log1p(x) - Math.log1p(-x)) / 2);
    }

    /** A function whose result may be an infinity. */
    private static void withPoles(Library library, String name, DoubleUnaryOperator function) {
        library.define(name + "(double) double", a -> {
            double result = function.applyAsDouble(a.real(0));
            if (Double.isNaN(result) && !Double.isNaN(a.real(0))) {
                throw new IllegalArgumentException("there is no result for " + a.real(0));
            }
            return result;
        });
    }

    private static double sind(double degrees) {
        double angle = Math.abs(degrees % 360);
        double acute = Math.min(angle % 180, 180 - angle % 180);
        double size = acute == 30 ? 0.5 : Math.sin(Math.toRadians(acute));
        return (angle > 180) == (degrees < 0) ? size : 0.0 - size;
    }

    private static double cosd(double degrees) {
        return sind(90 - Math.abs(degrees % 360));
    }

    /** An angle that is a multiple of 15 degrees, but for the last bit or two, is given as one. */
    private static double degrees(double radians) {
        double degrees = Math.toDegrees(radians);
        double common = Math.rint(degrees / 15) * 15;
        return Math.abs(degrees - common) <= 2 * Math.ulp(degrees) ? common : degrees;
    }

    private static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 0x1p28
                        ? Math.log(size) + Math.log(2)
                        : Math.log1p(size + size * size / (1 + Math.hypot(1, size))),
                x);
    }
}
