package java.security;

public class CodeSource {}
