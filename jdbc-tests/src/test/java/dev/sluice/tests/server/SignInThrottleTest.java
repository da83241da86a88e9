package dev.sluice.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import dev.sluice.server.SignInThrottle;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInThrottleTest {
    private final SignInThrottle throttle = new SignInThrottle();
    private final List<String> checked = new CopyOnWriteArrayList<>();

    /** Returns once the password is waiting, for its turn or out its penalty. */
    private Thread guess(String address, String password) {
        Thread thread = new Thread(() -> throttle.check(
                InetAddresses.forString(address), () -> checked.add(password) && password.startsWith("right")));
        thread.start();
        while (thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.BLOCKED) {
            Thread.onSpinWait();
        }
        return thread;
    }

    /** The addresses are only keys, and nothing is sent to them. */
    @ParameterizedTest
    @CsvSource({"127.0.0.1, 127.0.0.2, 192.0.2.1", "2001:db8::1, 2001:db8::2, 2001:db8:1::1"})
    void aWrongPasswordHoldsUpItsOwnNetworkAndTheNewestGoesNext(String first, String near, String far)
            throws InterruptedException {
        List<Thread> threads = List.of(
                guess(first, "wrong"),
                guess(near, "right, older"),
                guess(first, "right, newer"),
                guess(far, "right, elsewhere"));
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(checked).containsExactly("wrong", "right, elsewhere", "right, newer", "right, older");
    }
}
