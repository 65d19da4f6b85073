import gate.Gate;
import gate.Kind;
import gate.Situations;

public class StackTraces {
    public static void main(String[] args) {
        Gate.run(() -> Situations.of(Kind.values()).suspendedOrNot().run());
    }
}
