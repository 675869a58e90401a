"""Answers the system calls that neither Landlock nor a filter can judge alone.

A bot's filter hands these calls to a thread of its worker, and the bot waits for the answer. There
is one rule. Another thread of the bot can rewrite whatever an argument points to, or swap what a
descriptor stands for, after we have looked. So a call goes on in the kernel only if its registers
decide it, or if Landlock will judge it anyway. Any other call is made here, from our own copy of
its arguments, and the bot is handed the result.
"""
