import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Runs all of the suite's compilations in one JVM, since starting javac costs more than any of them.
 *
 * <p>Arguments: a file that lists the sources, one a line; the output folder; and options for javac. A line of
 * the list that is a number gives the release of the sources after it.
 */
public final class CompileFixtures {
    /** Matches {@code GROUP.versions/NAME/}, the folder of another version of some classes. */
    private static final Pattern VERSION = Pattern.compile("([^/]+)\\.versions/([^/]+)/");
    /** The start of a source that is for another release than its list says. */
    private static final Pattern NEEDS = Pattern.compile("\\W*// Needs Java (\\d+)");

    private CompileFixtures() {}

    public static void main(String[] args) throws IOException {
        Path debug = Files.createDirectories(Path.of(args[1], "debug"));
        Path plain = Files.createDirectories(Path.of(args[1], "plain"));
        List<String> options = List.of(args).subList(2, args.length);

        // Oldest first, so a source may use those of its own release and of older ones.
        Map<Integer, List<String>> fixtures = new TreeMap<>();
        Map<Path, Map<Integer, List<String>>> versions = new TreeMap<>();
        int usual = 0;
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            if (line.matches("\\d+")) {
                usual = Integer.parseInt(line);
                continue;
            }
            Matcher version = VERSION.matcher(line);
            Map<Integer, List<String>> group = !version.find() ? fixtures : versions.computeIfAbsent(
                    debug.resolve(Path.of("versions", version.group(1), version.group(2))), unused -> new TreeMap<>());
            group.computeIfAbsent(releaseOf(Path.of(line), usual), unused -> new ArrayList<>()).add(line);
        }

        compile(fixtures, options, "-g", "-cp", debug.toString(), "-d", debug.toString());
        compile(fixtures, options, "-cp", plain.toString(), "-d", plain.toString());
        for (Path folder : versions.keySet()) {
            Files.createDirectories(folder);
            compile(versions.get(folder), options, "-g", "-cp", folder + File.pathSeparator + debug, "-d", folder.toString());
            run("jar", "--create", "--no-compress", "--date=2000-01-01T00:00:00Z",
                    "--file", folder + ".jar", "-C", folder.toString(), ".");
        }
        if (!versions.isEmpty()) copyTree(debug.resolve("versions"), plain.resolve("versions"));
    }

    private static int releaseOf(Path source, int usual) throws IOException {
        Matcher needs = NEEDS.matcher(Files.readString(source, StandardCharsets.ISO_8859_1));
        return needs.lookingAt() ? Integer.parseInt(needs.group(1)) : usual;
    }

    /** With -source and not --release, so that a fixture can call what only a newer VM has, where it finds one. */
    private static void compile(Map<Integer, List<String>> byRelease, List<String> options, String... more) {
        byRelease.forEach((release, sources) -> {
            List<String> level = List.of("-source", release.toString(), "-target", release.toString());
            run("javac", Stream.of(options, level, List.of(more), sources).flatMap(List::stream).toArray(String[]::new));
        });
    }

    private static void run(String tool, String... arguments) {
        int status = ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments);
        if (status != 0) System.exit(status);
    }

    private static void copyTree(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) Files.copy(path, to.resolve(from.relativize(path)));
        }
    }
}
