"""Moving a club between sites: downloading its club file, and importing one."""

from tempfile import TemporaryFile
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from league.club_files import importing, writing
from league.clubs import rate_limits
from league.clubs.models import Club
from league.clubs.services import require_maker_of_clubs
from league.core.errors import QuestionError, RefusedError
from league.pages.common.actions import refusals_shown
from league.pages.common.lookups import find


@login_required
@require_POST
@rate_limits.limited(rate_limits.CLUB_FILES)
def export_club(request: HttpRequest, pk: int) -> HttpResponseBase:
    club = find(request, Club.objects.all(), pk)
    with refusals_shown(request):
        writing.require_no_hidden_cards(request.user, club)
        # The response closes the file once it is sent, which deletes it.
        file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
        writing.write_club_file(club, file)
        file.seek(0)
        name = f"{slugify(club.name) or 'club'}-{club.today()}.club.zip"
        return FileResponse(file, as_attachment=True, filename=name)
    return redirect("edit_club", pk)


class ImportForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Club file"), widget=forms.FileInput({"accept": ".zip"}))
    as_a_copy = forms.BooleanField(label=gettext_lazy("Import a second copy"), required=False)


@login_required
@rate_limits.limited(rate_limits.CLUB_FILES, "POST")
def import_club(request: HttpRequest) -> HttpResponse:
    require_maker_of_clubs(request.user)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context: dict[str, Any] = {
        "form": form,
        "most_megabytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1_000_000,
    }
    if form.is_valid():
        data = form.cleaned_data
        try:
            imported = importing.import_club(request.user, data["file"], as_a_copy=data["as_a_copy"])
        except QuestionError as question:
            # A browser cannot be handed a file to send again, so the question is asked on this same form.
            context["question"] = question
        except RefusedError as refusal:
            form.add_error("file", str(refusal))
        else:
            messages.success(request, _("%(club)s is here, and you are its owner.") % {"club": imported.club})
            for advice in imported.advice:
                messages.info(request, advice)
            return redirect(imported.club)
    return render(request, "clubs/import.html", context)
