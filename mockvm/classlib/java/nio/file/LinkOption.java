package java.nio.file;

public enum LinkOption { NOFOLLOW_LINKS }
