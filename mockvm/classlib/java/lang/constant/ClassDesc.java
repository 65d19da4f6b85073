package java.lang.constant;

/** Only as much as the labels that javac writes for a pattern switch need. */
public interface ClassDesc {
    String descriptorString();

    static ClassDesc of(String binaryName) {
        String descriptor = "L" + binaryName.replace('.', '/') + ";";
        return new ClassDesc() {
            public String descriptorString() { return descriptor; }
        };
    }
}
