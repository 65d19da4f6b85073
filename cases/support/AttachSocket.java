package gate;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.Charset;

/**
 * Loads an agent through the socket of HotSpot's attach listener, as native profilers do. The Attach API
 * sends the same request, but spends longer on its own set-up than most cases take.
 */
final class AttachSocket {
    private static final int MAX_POLLS = 30_000;
    private static final int MAX_REPLY_BYTES = 4096;
    /** The encoding of paths, in which the VM gave us the library's. */
    private static final Charset NATIVE = Charset.forName(System.getProperty("sun.jnu.encoding"));

    private AttachSocket() {}

    static void load(String socket, String library, String options) throws IOException, InterruptedException {
        // The listener starts beside the main thread. A file that nobody listens at is of an earlier process.
        for (int polls = 0; !tryLoad(socket, library, options); polls++) {
            if (polls == MAX_POLLS) {
                throw new IOException("no attach listener at ".concat(socket));
            }
            Thread.sleep(1);
        }
    }

    private static boolean tryLoad(String socket, String library, String options) throws IOException {
        SocketChannel channel;
        try {
            channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
        } catch (IOException notListening) {
            return false;
        }
        try {
            // The protocol's version, the command and its three arguments, each ended by a zero byte.
            channel.write(ByteBuffer.wrap(String.join("\0", "1", "load", library, "true", options, "").getBytes(NATIVE)));
            ByteBuffer reply = ByteBuffer.allocate(MAX_REPLY_BYTES);
            while (channel.read(reply) > 0) {
                // The listener closes the socket after its reply.
            }
            String text = new String(reply.array(), 0, reply.position(), NATIVE);
            if (!text.startsWith("0\n") || !text.contains("return code: 0")) {
                throw new IOException("the attach listener answered ".concat(text));
            }
        } finally {
            channel.close();
        }
        return true;
    }
}
