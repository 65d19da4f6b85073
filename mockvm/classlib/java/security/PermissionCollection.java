package java.security;

public abstract class PermissionCollection {}
