"""`referee check`: will a bot survive the contest, and what would `grade` say of it?"""
