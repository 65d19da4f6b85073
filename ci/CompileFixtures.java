import java.io.IOException;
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
 * <p>Arguments: a file that lists the sources, the output folder, and options for javac.
 */
public final class CompileFixtures {
    /** Matches {@code GROUP.versions/NAME/}, the folder of another version of some classes. */
    private static final Pattern VERSION = Pattern.compile("([^/]+)\\.versions/([^/]+)/");

    private CompileFixtures() {}

    public static void main(String[] args) throws IOException {
        Path debug = Files.createDirectories(Path.of(args[1], "debug"));
        Path plain = Files.createDirectories(Path.of(args[1], "plain"));
        List<String> options = List.of(args).subList(2, args.length);

        List<String> fixtures = new ArrayList<>();
        Map<Path, List<String>> versions = new TreeMap<>();
        for (String source : Files.readString(Path.of(args[0])).split("\\s+")) {
            Matcher version = VERSION.matcher(source);
            if (version.find()) {
                Path folder = debug.resolve(Path.of("versions", version.group(1), version.group(2)));
                versions.computeIfAbsent(folder, unused -> new ArrayList<>()).add(source);
            } else if (!source.isEmpty()) {
                fixtures.add(source);
            }
        }
        if (fixtures.isEmpty()) return;

        compile(fixtures, options, "-g", "-cp", debug.toString(), "-d", debug.toString());
        compile(fixtures, options, "-cp", plain.toString(), "-d", plain.toString());
        versions.forEach((folder, sources) -> {
            compile(sources, options, "-g", "-cp", debug.toString(), "-d", folder.toString());
            run("jar", "--create", "--no-compress", "--date=2000-01-01T00:00:00Z",
                    "--file", folder + ".jar", "-C", folder.toString(), ".");
        });
        if (!versions.isEmpty()) copyTree(debug.resolve("versions"), plain.resolve("versions"));
    }

    private static void compile(List<String> sources, List<String> options, String... more) {
        run("javac", Stream.of(options, List.of(more), sources)
                .flatMap(List::stream).toArray(String[]::new));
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
