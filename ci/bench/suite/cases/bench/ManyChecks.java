import gate.Gate;

/** Usage: ManyChecks GROUPS. Prints 100 checks for each group, two of them with a wrong result. */
public class ManyChecks {
    public static void main(String[] args) {
        Gate.run(() -> {
            for (int group = Integer.parseInt(args[0]); group-- > 0;) {
                Gate.scope(String.valueOf(group), ManyChecks::printGroup);
            }
        });
    }

    private static void printGroup() {
        for (int check = 0; check < 100; check++) {
            Gate.observe(String.valueOf(check), check < 2 ? "SUSPENDED" : "none");
        }
    }
}
