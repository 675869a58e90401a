"""What file browsers, interpreters and package managers leave in a bot's folder."""

LEFT_BY_BROWSING = {".DS_Store", "Thumbs.db", "desktop.ini"}
CACHES = {"__pycache__", "__MACOSX", *LEFT_BY_BROWSING}
NODE_PACKAGES, PYTHON_PACKAGES = "node_modules", "site-packages"
ENVIRONMENT_MARK = "pyvenv.cfg"
IN_ENVIRONMENT = {ENVIRONMENT_MARK, "bin", "lib", "lib64", "include", "scripts", "share", "etc"}
