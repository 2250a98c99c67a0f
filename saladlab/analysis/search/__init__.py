"""The search over rule changes, of which `fix` and `tune` are two objectives.

Candidates (`rule_changes`) play on the same deals (`scoreboard`) and race (`racing`) by an `objective`. The winners
are then played on a fresh seed (`confirmation`), and only those games (`results`) are reported.
"""
