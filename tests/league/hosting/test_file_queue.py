from queue import Empty
from threading import Thread

import pytest
from kombu import Connection

MESSAGES = 1000


@pytest.mark.slow
def test_a_worker_that_looks_while_messages_are_being_written_loses_none(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))

    def queue():
        connection = Connection(transport="league.hosting.broker:Transport", transport_options=folders)
        return connection.SimpleQueue("work", no_ack=True)

    sending, receiving = queue(), queue()
    sender = Thread(target=lambda: [sending.put(number) for number in range(MESSAGES)])
    sender.start()
    received = []
    while sender.is_alive() or receiving.qsize():
        try:
            received.append(receiving.get_nowait().payload)
        except Empty:
            continue
    assert sorted(received) == list(range(MESSAGES))
