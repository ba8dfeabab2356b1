"""Puts a few messages into Mailpit, as soon as it listens."""

import json
import os
import time
import urllib.request

MESSAGES = [
    ("orders", "Tulip bulbs have been sent", "Forty bulbs arrive on Friday.", "Deliveries"),
    ("shed", "The key is back", "It hangs beside the door.", "Notices"),
    ("accounts", "Rent for the allotment", "Please pay before October.", "Money"),
]

local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for sender, subject, text, tag in MESSAGES:
    message = {"From": {"Email": f"{sender}@example.org"}, "To": [{"Email": "garden@example.org"}]}
    message |= {"Subject": subject, "Text": text, "Tags": [tag]}
    for _ in range(300):
        try:
            local.open(f"http://127.0.0.1:{os.environ['PORT']}/api/v1/send", json.dumps(message).encode())
            break
        except OSError:
            time.sleep(0.2)
