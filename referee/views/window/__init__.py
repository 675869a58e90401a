"""The 3D window. It runs in a process of its own, which is sent pictures and knows no rules.

So it stays responsive while a bot thinks, and neither a slow frame nor a crashed graphics driver
can touch a clock or a verdict.
"""
