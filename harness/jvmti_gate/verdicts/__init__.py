"""From observations to verdicts, and from verdicts to the gate."""
