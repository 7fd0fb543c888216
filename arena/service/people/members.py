"""A contest's members: how they come, change and go, and what the staff have on record of them."""

from sqlalchemy import select

from arena.calls import messages
from arena.calls.enums import Role
from arena.classroom.names import gives_away
from arena.config.times import local_text
from arena.errors import ConflictError, DeniedError, NotFoundError
from arena.service.access import Action, administers
from arena.service.catalog import use_case
from arena.service.events import Event
from arena.service.paging import page_of
from arena.service.people import accounts, finding, links, moves, teams
from arena.service.scope import Call, Scope, lock_contest
from arena.store.models import Contest, Member, Team, User
from arena.submission.manifest import plain_name


@use_case
def add_user(call: Call, request: messages.AddUserRequest) -> messages.AddUserResponse:
    if request.admin:
        call.must_administer()
    with call.write(Action.ADMINISTER if request.admin else Action.ADMIT) as scope:
        user, token = accounts.new_user(scope.session, request.name, request.admin)
        accounts.set_details(user, request)
        if not gives_away(user.name, user.display_name, user.student_id):
            user.public_name = user.name
        role = Role.ORGANISER if request.admin else request.role or Role.PARTICIPANT
        member = admit(scope, user, role, _team_in(scope, request.team, role, user))
        accounts.record_details(member, request)
        log_place(scope, Event.ADDED_ADMINISTRATOR if request.admin else Event.ADDED, member)
        place = accounts.membership_of(scope.contest, member)
        return messages.AddUserResponse(user=accounts.view_of(user), token=token, membership=place)


@use_case
def list_members(call: Call, request: messages.ListMembersRequest) -> messages.ListMembersResponse:
    people = select(User.id).where(User.id == Member.user_id, User.token_hash.is_not(None))
    with call.read(Action.INSPECT) as scope:
        query = select(Member).filter_by(contest_id=scope.contest.id, gone=False)
        rows, token = page_of(
            request, scope.session.scalars, query.where(people.exists()), Member.id
        )
        members = [view_of(scope, member) for member in rows]
        return messages.ListMembersResponse(members=members, next_page_token=token)


@use_case
def set_member(call: Call, request: messages.SetMemberRequest) -> messages.Member:
    """An account that has never been a member is only invited, except by an administrator."""
    with call.write(Action.ARRANGE, dry_run=request.dry_run) as scope:
        member = _member_or_account(scope, request.user)
        if member is None or request.role not in (None, member.role):
            scope.require(Action.ADMIT)
        opens_accounts = call.arena.settings.smtp_url or call.arena.settings.oidc_issuer
        if opens_accounts and member and request.email not in (None, member.email):
            scope.require(Action.MANAGE_ACCOUNTS)
        user = member.user if member else accounts.find_user(scope.session, request.user)
        if member and request.role not in (None, member.role):
            _not_oneself(scope, user, "change your own role")
        role = request.role or (Role(member.role) if member else Role.PARTICIPANT)
        before = member and (member.role, member.team, member.accepted)
        is_new = request.team and not teams.existing(scope, request.team, record_of(scope, user))
        team, left = _team_in(scope, request.team, role, user), moves.holdings_of(scope, member)
        effects = [f"This makes a new team, {team.title}."] if team and is_new else []
        if (
            administers(call.caller)
            and not (member and member.accepted)
            and links.unsafe_in(scope, user)
        ):
            effects.append("A sign-in link that they have from another contest stops working.")
        member = admit(scope, user, role, team, agreed=administers(call.caller))
        effects += moves.effects_on(scope, member, left)
        if before != (member.role, member.team, member.accepted):
            log_place(scope, Event.PLACED if member.accepted else Event.INVITED, member)
        if changed := accounts.record_details(member, request):
            scope.log(Event.EDITED, person=user, what=" and ".join(changed))
        return view_of(scope, member).model_copy(update={"effects": effects})


def _member_or_account(scope: Scope, word: str) -> Member | None:
    """Return None for the name of an account that is no member, whoever else it could mean."""
    account = scope.session.scalar(select(User).filter_by(name=plain_name(word).replace("\0", "?")))
    member = finding.member_named(scope, word)
    return None if account and member and member.user is not account else member


@use_case
def answer_invitation(call: Call, request: messages.AnswerInvitationRequest) -> messages.Membership:
    call.caller.must_be_known()
    with call.arena.db.write() as session:
        slug = plain_name(call.contest).replace("\0", "?")[:80]
        memberships = select(Member).filter_by(user_id=call.caller.id, gone=False).join(Contest)
        member = session.scalar(memberships.where(Contest.slug == slug))
        if member is None or (request.decline and member.accepted):
            raise NotFoundError(f"you have no invitation to {slug or 'that contest'}")
        scope = Scope.of(session, call.caller, lock_contest(session, member.contest_id))
        scope.require(Action.JOIN)
        if request.decline:
            moves.leave(scope, member)
            scope.log(Event.DECLINED)
        elif not member.accepted:
            _accept(scope, member)
            log_place(scope, Event.ACCEPTED, member)
        return accounts.membership_of(scope.contest, member)


@use_case
def set_credit(call: Call, request: messages.SetCreditRequest) -> messages.Member:
    """Nobody can agree for another."""
    with call.write(Action.CONSENT) as scope:
        if scope.member is None:
            teams.acting_for(scope)  # which makes an administrator a member
        member = scope.member
        assert member
        if member.credit != request.name:
            scope.log(Event.AGREED_TO_CREDIT if request.name else Event.REFUSED_CREDIT)
        member.credit = request.name
        return view_of(scope, member)


@use_case
def remove_member(call: Call, request: messages.RemoveMemberRequest) -> messages.Member:
    """Their record, team and extension are kept, and come back with them."""
    with call.write(Action.ADMIT, dry_run=request.dry_run) as scope:
        member = finding.find_member(scope, request.user)
        _not_oneself(scope, member.user, "remove yourself")
        who = f"{member.name} ({member.user.name})" if member.name else member.user.name
        effects = [f"{who} is then no member, and is left out of later grade sheets."]
        if playing := moves.holdings_of(scope, member).playing:
            effects.append(f"Their team keeps {', '.join(playing.values())} on the board.")
        moves.leave(scope, member)
        scope.log(Event.REMOVED, person=member.user)
        return view_of(scope, member).model_copy(update={"effects": effects})


def must_not_have_been_removed(scope: Scope, user: User) -> None:
    record = record_of(scope, user)
    if record and record.gone and record.accepted:
        raise DeniedError(
            f"you were removed from {scope.contest.slug}; only its staff can undo that"
        )


def record_of(scope: Scope, user: User) -> Member | None:
    """Also if they are only invited, or gone."""
    recorded = select(Member).filter_by(contest_id=scope.contest.id, user_id=user.id)
    return scope.session.scalar(recorded)


def admit(scope: Scope, user: User, role: Role, team: Team | None, agreed: bool = True) -> Member:
    """Makes, brings back or changes a membership. Unless `agreed`, a new one awaits its owner."""
    if (member := record_of(scope, user)) is None:
        member = Member(contest_id=scope.contest.id, user=user, role=role, accepted=False)
        scope.session.add(member)
        scope.session.flush()
    if agreed and not member.accepted:
        _accept(scope, member)
    moves.place(scope, member, role, team)
    return member


def _accept(scope: Scope, member: Member) -> None:
    member.accepted, member.name = True, member.name or member.user.display_name
    for link in links.unsafe_in(scope, member.user):
        scope.session.delete(link)


def log_place(scope: Scope, event: Event, member: Member, invite: int = 0) -> None:
    scope.log(event, person=member.user, team=member.team, role=member.role, invite=invite)


def view_of(scope: Scope, member: Member) -> messages.Member:
    user, extension = member.user, scope.extension(member.team, member)
    return messages.Member(
        user=user.name,
        name=member.name,
        email=member.email,
        student_id=member.student_id,
        role=Role(member.role),
        team=member.team.name if member.team else "",
        disabled=member.accepted and user.disabled,
        banned=member.accepted and user.banned,
        invited=not member.accepted,
        own_email=user.email if member.accepted and user.email != member.email else "",
        credit=member.credit,
        extension_local=local_text(*extension) if extension else "",
    )


def _team_in(scope: Scope, name: str, role: Role, user: User) -> Team | None:
    if not name:
        return None
    return teams.find_or_make(scope, name, role, record_of(scope, user))


def _not_oneself(scope: Scope, user: User, what: str) -> None:
    """So that a contest keeps an organiser."""
    if user.id == scope.caller.id:
        raise ConflictError(f"you cannot {what}; ask another organiser")
