"""A mistake in the use of JNI ends the mock with a message, and never with a signal."""

import pytest

STALE = "is no reference, or one that is no longer valid"
MISTAKES = {
    "deleted-global": ("GetStringLength", STALE),
    "stale-local": ("GetStringLength", STALE),
    "stale-result": ("the result of a native method", STALE),
    "made-up-reference": ("GetObjectClass", STALE),
    "null-object": ("GetObjectClass", "the reference is null"),
    "delete-as-local": ("DeleteLocalRef", "is a global one"),
    "not-a-class": ("GetSuperclass", "an instance of java.lang.Class is needed"),
    "not-an-array": ("GetArrayLength", "java.lang.String is no array"),
    "other-array": ("GetLongArrayElements", "of the type [B"),
    "null-buffer": ("GetByteArrayRegion", "the buffer is NULL"),
    "foreign-release": ("ReleaseStringUTFChars", "did not come from JNI"),
    "field-as-method": ("CallIntMethod", "is no method id"),
    "null-field": ("GetIntField", "is no field id"),
    "other-holder": ("GetIntField", "an instance of NativeMisuse is needed"),
    "other-receiver": ("CallIntMethod", "an instance of NativeMisuse is needed"),
    "other-field-type": ("GetObjectField", "NativeMisuse.count has the type I"),
    "field-as-static": ("GetStaticIntField", "is not static"),
    "method-as-static": ("CallStaticIntMethod", "is not static"),
    "method-as-constructor": ("NewObject", "is no constructor"),
    "not-throwable": ("ThrowNew", "NativeMisuse is no Throwable"),
    "unattached": ("GetVersion", "not attached"),
}


@pytest.fixture
def commit(run, mock_java, classes, build):
    library_path = f"-Djava.library.path={build / 'tests/agents'}"
    return lambda mistake: run(mock_java, library_path, "-cp", classes, "NativeMisuse", mistake)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_mistake_is_named(mistake, commit):
    function, complaint = MISTAKES[mistake]
    result = commit(mistake)
    assert result.returncode == 1, result.stderr
    assert f"JNI error in {function}: " in result.stderr
    assert complaint in result.stderr


def test_correct_use_is_silent(commit):
    result = commit("none")
    assert (result.returncode, result.stderr) == (0, "")


def test_fatal_error_ends_the_vm(commit):
    result = commit("fatal-error")
    assert result.returncode == 1
    assert "FATAL ERROR in native method: as asked" in result.stderr


def test_exception_survives_calls_made_while_it_is_pending(commit):
    assert "java.lang.InternalError: still pending" in commit("pending-exception").stderr
