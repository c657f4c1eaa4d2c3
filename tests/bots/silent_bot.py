"""Says OK, and then runs its argument, a Python statement, in place of its first move."""
import os
import select
import sys
import threading
import time

for line in sys.stdin:
    if line.startswith("READY"):
        print("OK", flush=True)
    elif line.startswith("TURN"):
        exec(sys.argv[1], {"os": os, "select": select, "sys": sys, "time": time,
                           "Thread": threading.Thread, "Event": threading.Event})
