"""Screens, reports and exports. They read, and decide nothing."""
