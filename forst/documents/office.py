"""Word and Excel files, which are both ZIP archives."""

import io
import zipfile

from forst.documents import MAX_DOCUMENT, Rows, check_length
from forst.errors import ForstError


def office_rows(data: bytes) -> Rows:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT:
                raise ForstError(
                    "it unpacks to more than the limit of {limit:g} MB", limit=MAX_DOCUMENT / 1000000.0
                )
            folders = {name.partition("/")[0] for name in archive.namelist()}
        if "word" in folders:
            from forst.documents.word import word_rows as read
        elif "xl" in folders:
            from forst.documents.excel import excel_rows as read
        elif "mimetype" in folders:
            raise ForstError("this is an OpenDocument file; save it as .docx or .xlsx")
        else:
            raise ForstError("this is a ZIP archive that is no Word or Excel file; unpack it first")
        rows, length = [], 0
        for row in read(io.BytesIO(data)):
            check_length(length := length + sum(map(len, row)) + len(row))
            rows.append(row)
    except (ForstError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib, lxml and both readers each raise kinds of their own
        raise ForstError(
            "this Word or Excel file is damaged or cut short ({error}); save or download it again",
            error=error,
        ) from None
    return rows
