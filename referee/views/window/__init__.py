"""The 3D window. It is a process of its own, in `stage`, which is sent pictures and knows no rules.

So it stays responsive while a bot thinks, and neither a slow frame nor a crashed graphics driver
can touch a clock or a verdict.
"""
