"""How values cross between the service and a cell."""

import pickle
import struct

READY = b"\1"
HEADER = struct.Struct("!I")


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return HEADER.pack(len(data)) + data
