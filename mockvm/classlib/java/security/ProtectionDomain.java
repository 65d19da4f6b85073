package java.security;

/** Only an identity, which ClassFileLoadHook and the heap walks pass on. */
public class ProtectionDomain {
    public ProtectionDomain(CodeSource source, PermissionCollection permissions) {}
}
