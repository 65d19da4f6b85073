import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Compiles the export in each folder on its own, in one JVM. It prints nothing if they are all right. */
final class CompileEach {
    private CompileEach() {}

    public static void main(String[] folders) throws IOException {
        for (String folder : folders) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                Stream<String> sources = files.map(Path::toString)
                        .filter(it -> it.endsWith(".java") && !it.matches(".*/(versions/.*|Harness.java)"));
                Stream<String> words = Stream.concat(Stream.of("-proc:none", "-d", folder + "/classes"), sources);
                ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.out, words.toArray(String[]::new));
            }
        }
    }
}
