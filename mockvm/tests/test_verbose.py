"""SetVerboseFlag turns the messages of one topic on and off."""

import pytest


@pytest.mark.parametrize(
    ("flag", "topic", "last"),
    [
        (1, "gc", "bytes are left in use"),
        (2, "class", "loaded Verbose$Before"),
        (4, "jni", "bound Verbose.clear()V"),
    ],
)
def test_flag_selects_topic(flag, topic, last, run, mock_java, classes, build):
    result = run(
        mock_java, f"-agentpath:{build}/tests/agents/libverbose.so={flag}", "-cp", classes, "Verbose"
    )
    lines = result.stderr.splitlines()
    assert result.returncode == 0, result.stderr
    assert all(line.startswith(f"mockvm: [{topic}] ") for line in lines)
    assert sum(line.endswith(last) for line in lines) == 1
    assert "After" not in result.stderr
