// Needs Java 17.
package lab;

/** Its component has an annotation that is in the class file, but not visible at run time. */
public record RecordWithUnseen(@RecordWithUnseen.Unseen int number, String plain) {
    @interface Unseen {}

    public static int run() {
        return new RecordWithUnseen(100_001, "plain").number();
    }
}
