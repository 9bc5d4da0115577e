import pytest
from django.core.exceptions import PermissionDenied

from league.clubs import accounts, one_time_links, services
from league.clubs.models import ApiToken, AuditEntry
from league.core.errors import RefusedError
from league.identities.erasing import remove_player


def test_names_are_tidied_and_may_repeat(owner, club):
    added = services.add_players(owner, club, ["  Sam   Lee ", "Sam Lee"])
    assert [player.name for player in added] == ["Sam Lee", "Sam Lee"]


@pytest.mark.parametrize(("bad", "cause"), [(" ", "needs a name"), ("x" * 81, "80 char"), ("a\0", "null")])
def test_one_bad_name_adds_nobody(owner, club, bad, cause):
    with pytest.raises(RefusedError, match=cause):
        services.add_players(owner, club, ["Fine", bad])
    assert not club.players.exists()


def test_an_outsider_cannot_change_a_club(outsider, club):
    with pytest.raises(PermissionDenied):
        services.add_players(outsider, club, ["Eve"])


def test_a_player_with_results_cannot_be_removed(owner, players, sitting):
    with pytest.raises(RefusedError, match="other people's results"):
        remove_player(owner, players[0])


def test_the_audit_trail_holds_no_names(owner, players):
    services.update_player(owner, players[0], name="Adaeze")
    assert [entry.action for entry in AuditEntry.objects.all()][-2:] == ["players added", "player changed"]
    assert "Ada" not in str(list(AuditEntry.objects.values()))


def test_a_token_is_stored_hashed_and_can_be_revoked(owner):
    secret = accounts.create_token(owner, "script")
    assert secret not in str(list(ApiToken.objects.values()))
    assert accounts.user_for_token(secret) == owner
    accounts.revoke_token(owner, owner.api_tokens.get().pk)
    assert accounts.user_for_token(secret) is None


def test_the_host_link_works_once(owner, outsider):
    stale, secret = one_time_links.new_host_link(), one_time_links.new_host_link()
    assert one_time_links.welcome_for(stale) is None
    link = one_time_links.welcome_for(secret)
    one_time_links.accept_welcome(owner, link)
    with pytest.raises(RefusedError, match="has been used"):
        one_time_links.accept_welcome(outsider, link)
    assert one_time_links.new_host_link() is None
