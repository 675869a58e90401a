"""What a class hands in: `import` makes entries of it, and `similar` finds the copies.

These names are the front door: a roster, an upload's repair, and an import from any source.
"""

from referee.submissions.archives import plain_path
from referee.submissions.authors.people import People, Person, identifiers, share_a_word
from referee.submissions.authors.roster import Roster, read_roster
from referee.submissions.import_request import ImportRequest
from referee.submissions.importing.destination import REPORT
from referee.submissions.importing.lateness import Deadlines
from referee.submissions.importing.naming import slug
from referee.submissions.importing.rewrite_bot_file import take_manifest
from referee.submissions.importing.run import BAD_NAMES, ImportResult, import_submissions
from referee.submissions.repairing import Contents, Wanted, repair
from referee.submissions.submission import (
    ImportStatus,
    Refused,
    SourceKind,
    Submission,
    SubmittedFile,
)
