"""All that can hold publishing up. A publication stores the code, so one that is in use must keep its wording."""

from games.messages import Wording

WAITING_FOR_THE_OWNER = Wording(
    "publishing_waits_for_owner",
    "Who can see the club, or its names, has changed. "
    "Its owner must choose Publish now, or take the pages down.",
)
RESTORED = Wording(
    "publishing_after_restore", "Check the restored players and results, and then choose Publish now."
)
DELETED_MEANWHILE = Wording(
    "publishing_deleted_meanwhile", "Something was deleted while the pages were being made. Try again."
)

NO_FOLDERS_ON_A_SERVER = Wording(
    "publishing_no_folders", "This site is on a server, so it cannot publish to a folder. Choose another way."
)
FOLDER_NOT_THERE = Wording(
    "publishing_folder_not_there", "The folder %(path)s is not there. Plug in its drive, or choose another."
)
# Translators: The reason is a whole sentence.
CANNOT_USE = Wording("publishing_cannot_use", "Cannot use %(path)s: %(reason)s")

TAKEN_OVER = Wording(
    "publishing_taken_over",
    "Another site now publishes this club there, so this one has left the pages alone. "
    "Choose “Stop, and leave them up”.",
)
FILE_IN_THE_WAY = Wording(
    "publishing_file_in_the_way",
    "The folder already has a file %(name)s, which this site did not send there. "
    "Nothing was overwritten. Use a new folder inside it, such as “results”, or delete that file.",
)
LIST_DAMAGED = Wording(
    "publishing_list_damaged", "The folder's list of pages, %(name)s, is damaged. Use an empty folder."
)
ANOTHER_CLUB = Wording(
    "publishing_another_club", "Another club is published in that folder. Use a folder of this club's own."
)

LOGIN_NEEDED = Wording(
    "sftp_login_needed",
    "The server's password or key is needed again, as after a restore or a change of owner.",
)
UNREADABLE_KEY = Wording(
    "sftp_unreadable_key",
    "The key cannot be read. Paste all of the private key, from its BEGIN line to its END line, "
    "in OpenSSH's format. If it has a passphrase, type that as the password.",
)
PRIVATE_ADDRESS = Wording(
    "sftp_private_address", "%(host)s is a private address. This site publishes only to public ones."
)
# Translators: The reason is a whole sentence.
CANNOT_REACH = Wording(
    "sftp_cannot_reach",
    "Cannot reach %(host)s on port %(port)s. %(reason)s There may be no internet, or a slip in its name or port.",
)
KEY_CHANGED = Wording(
    "sftp_key_changed",
    "%(host)s has shown another key than it did at first, so it may be an impostor. Nothing was sent to it.",
)
LOGIN_REFUSED = Wording(
    "sftp_login_refused", "%(host)s did not accept the username with that password or key."
)
NO_SUCH_FOLDER = Wording("sftp_no_such_folder", "The server has no folder %(path)s.")
MAY_NOT_WRITE = Wording("sftp_may_not_write", "%(host)s does not let %(username)s write to that folder.")
INVALID_NAME = Wording(
    "sftp_invalid_name", "A name in that folder on %(host)s is not valid text. Use another folder."
)
# Translators: The reason is a whole sentence.
SENDING_FAILED = Wording(
    "sftp_sending_failed", "Sending to %(host)s failed. %(reason)s It may be full, or not be SFTP."
)
