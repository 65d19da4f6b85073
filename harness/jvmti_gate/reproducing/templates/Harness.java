import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Runs before and after the reproducer, in its working directory. The properties test.src and test.classes
 * name the folders of the sources and of the classes.
 */
public final class Harness {
    private static final Path SOURCES = Path.of(System.getProperty("test.src"));

    /** Takes "prepare" with the name of the case, or "judge" with the VM's exit status and 1 if it wrote a crash log. */
    public static void main(String[] args) throws IOException {
        if (args[0].equals("prepare")) {
            prepare(args[1]);
        } else {
            int verdict = judge(Integer.parseInt(args[1]), args[2].equals("1"));
            if (verdict != 0) System.exit(verdict);
        }
    }

    /** Leaves the agent its instructions, and builds the other versions of classes that it loads. */
    private static void prepare(String stem) throws IOException {
        for (String name : List.of("skip", "conditions")) {
            if (Files.exists(SOURCES.resolve(name))) {
                Files.copy(SOURCES.resolve(name), Path.of(name), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        String classes = System.getProperty("test.classes");
        // They are compiled for the release that the fixture was. That is 44 less than its class file's version.
        String release = Integer.toString(Files.readAllBytes(Path.of(classes, stem + ".class"))[7] - 44);
        String[] versions = SOURCES.resolve("support/versions").toFile().list();
        for (String version : versions == null ? new String[0] : versions) {
            String made = classes + "/versions/" + stem + "/" + version;
            List<String> javac = new ArrayList<>(List.of("-g", "-Xlint:-options", "-source", release, "-target", release));
            javac.addAll(List.of("-cp", classes, "-d", made));
            try (Stream<Path> files = Files.walk(SOURCES.resolve("support/versions").resolve(version))) {
                files.filter(Files::isRegularFile).forEach(file -> javac.add(file.toString()));
            }
            run("javac", javac);
            run("jar", List.of("--create", "--file", made + ".jar", "-C", made, "."));
        }
    }

    private static void run(String tool, List<String> arguments) {
        String[] words = arguments.toArray(new String[0]);
        if (ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words) != 0) System.exit(2);
    }

    /** Sets the transcript beside the expected answers. Gives 0 if all is right, 1 if not, 2 for no verdict. */
    private static int judge(int status, boolean crashed) throws IOException {
        Map<String, String> seen = new HashMap<>();
        Map<String, String> excuses = new HashMap<>();
        List<String> unproved = new ArrayList<>(lines(SOURCES.resolve("conditions")));
        int version = 0;
        String scope = "";
        String place = "";
        boolean ended = false;
        for (String line : lines(Path.of("transcript"))) {
            String[] field = (line + "\t\t").split("\t", -1);
            switch (field[0]) {
                case "transcript" -> version = field[2].matches("\\d+") ? Integer.parseInt(field[2]) : 0;
                case "scope" -> place = scope = field[1];
                case "begin" -> place = field[1];
                case "proof" -> unproved.remove(field[1]);
                case "unsupported", "blocked" -> excuses.put(field[1], field[0] + ": " + field[2]);
                case "end" -> ended = true;
                case "result" -> {
                    seen.merge(field[1], field[2], (first, next) -> first + ", and then " + next);
                    place = scope;
                }
                default -> { }
            }
        }
        if (!unproved.isEmpty() && status == 0) {
            System.out.println("The condition '" + unproved.get(0) + "' does not hold on this VM.");
            return 2;
        }
        boolean died = !ended || status != 0 || crashed;
        int right = 0;
        int wrong = 0;
        boolean blocked = false;
        for (String line : lines(SOURCES.resolve("expected.tsv"))) {
            List<String> field = List.of(line.split("\t", -1));
            if (field.size() < 4 || version < Integer.parseInt(field.get(1)) || version > Integer.parseInt(field.get(2))) {
                continue;
            }
            String id = field.get(0);
            String answer = seen.get(id);
            String excuse = excuseOf(id, excuses);
            List<String> permitted = field.subList(3, field.size());
            if (answer != null && permitted.contains(answer)) {
                right++;
                System.out.println("ok       " + id + ": " + answer);
            } else if (answer != null || (!died && excuse == null)) {
                wrong++;
                String shown = answer == null ? "no answer" : answer;
                System.out.println("WRONG    " + id + ": " + shown + "; expected " + String.join(" | ", permitted));
            } else if (excuse != null) {
                blocked |= excuse.startsWith("blocked");
                System.out.println("not run  " + id + ": " + excuse);
            }
        }
        if (died) {
            String how = status == 124 ? "HANG     the VM did not end" : "CRASH    the VM exited with status " + status;
            System.out.println((crashed ? "CRASH    the VM wrote a crash log" : how) + (place.isEmpty() ? "" : ", in " + place));
        }
        System.out.println("JVMTI " + version + ": " + right + " right, " + wrong + " wrong");
        return wrong > 0 || died ? 1 : right > 0 && !blocked ? 0 : 2;
    }

    /** That of the check, or of the nearest scope above it. */
    private static String excuseOf(String id, Map<String, String> excuses) {
        while (!excuses.containsKey(id) && !id.isEmpty()) {
            id = id.substring(0, Math.max(id.lastIndexOf('/'), 0));
        }
        return excuses.get(id);
    }

    private static List<String> lines(Path file) throws IOException {
        return Files.exists(file) ? new String(Files.readAllBytes(file), "UTF-8").lines().toList() : List.of();
    }
}
