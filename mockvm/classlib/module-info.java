/**
 * The mock's class library. Programs are compiled against a real JDK and only linked against this,
 * and the VM does not enforce the exports of modules, so nothing needs exporting.
 */
module java.base {}
