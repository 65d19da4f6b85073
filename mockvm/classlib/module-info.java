/**
 * The mock's class library. Programs are compiled against a real JDK and only linked against this,
 * and the VM makes no access checks, so nothing needs exporting.
 */
module java.base {}
