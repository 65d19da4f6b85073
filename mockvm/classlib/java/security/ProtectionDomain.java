package java.security;

/** Only an identity, which ClassFileLoadHook passes on. */
public class ProtectionDomain {
    public ProtectionDomain(CodeSource source, PermissionCollection permissions) {}
}
