package java.lang;

@SuppressWarnings("serial")
public class ThreadDeath extends Error {}
