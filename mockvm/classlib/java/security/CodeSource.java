package java.security;

/** ProtectionDomain's constructor names it. */
public class CodeSource {
    private CodeSource() {}
}
