package java.security;

/** ProtectionDomain's constructor names it. */
public abstract class PermissionCollection {
    private PermissionCollection() {}
}
