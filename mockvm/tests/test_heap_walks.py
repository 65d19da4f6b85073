"""What the suite's cases leave out of heap walks."""


def test_class_refers_to_its_protection_domain(launch, agent_path):
    result = launch(f"-agentpath:{agent_path('domains')}", "Domains")
    assert (result.returncode, result.stdout, result.stderr) == (0, "1\n", "")
