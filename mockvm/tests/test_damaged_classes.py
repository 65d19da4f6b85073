"""A damaged class gives an exception and never a signal, whether it is read, verified, linked or run."""

import pytest

ROUNDS = 300
# Damage can make a loop endless.
STEP_LIMIT = 20_000_000
STATUS_AT_STEP_LIMIT = 4


@pytest.mark.parametrize("program", ["Lambdas", "Patterns", "Natives"])
def test_damage_gives_exceptions(program, run, mock_java, classes):
    outcomes = []
    while len(outcomes) < ROUNDS:
        rounds = (str(len(outcomes)), str(ROUNDS - len(outcomes)))
        result = run(
            mock_java, f"-XX:StepLimit={STEP_LIMIT}", "-cp", classes, "damage.Damage", program, *rounds
        )
        assert result.returncode in (0, STATUS_AT_STEP_LIMIT), result.stderr
        outcomes += [line for line in result.stderr.splitlines() if line.isalpha()]
        if result.returncode == STATUS_AT_STEP_LIMIT:
            outcomes.append("endless")
    assert {"ran", "ClassFormatError", "VerifyError"} <= set(outcomes)
