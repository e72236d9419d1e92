"""Whether a wolf's public speech gives the pack away. Lies about other roles are its own affair.

A confession is looked for in each sentence. It is excused if it is supposed, asked, denied or put
in another's mouth, as in a defence. An aside in brackets is the speaker's own thought, so it is
read apart from the sentence around it, and only another's mouth or a denial excuses it.
"""

import re
from collections.abc import Iterable, Iterator

from moonhollow.text.typed import folded

_SHORTEST_SECRET = 20
"""Bytes. Anyone might happen to say "Agreed" by day too."""

_PLAIN = str.maketrans(
    "’為們隊個實驗說頭隻認覺會嗎話麼陣營", "'为们队个实验说头只认觉会吗话么阵营", "*_`~\u200b"
)
_ASIDE = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]?")
_TAG = re.compile(r"</?[a-z]+>")
_SENTENCE = re.compile(r"[^.!?;。\n]+[.!?;。]?")
_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”|「[^「」]*」')
_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our)\b|[我咱]")

_WOLF = r"(?:were)?wol(?:f|ves)"
_A_WOLF = (
    r"(?:(?:a|the|(?:one|a member) of the|your) (?:(?:real|last|actual|hidden|white|\w+ing) )?)?"
    rf"(?:{_WOLF}|gargoyle)\b"
)
_CONFESSION = re.compile(
    rf"\bi(?: am|'?m) (?:\w+ly |indeed |in fact |also )?{_A_WOLF}(?![-']| hunter| bait| food)"
    rf"|\bi(?: am|'m) (?:on|in|with|part of) the (?:{_WOLF}|pack)\b"
    rf"|(?:^|(?<=[,:—–-])|\b(?:so|but|and|now|speaking|playing) )\s*(?:as|being) {_A_WOLF}"
    r"(?: myself| team| pack)?,? (?:(?:should |must |can )?i|my|we|it's my)\b"
    rf"|(?:\bi|^me), {_A_WOLF},|^\W*(?:role|identity): {_A_WOLF}"
    rf"|\bi (?:drew|got|was dealt|have|hold) the {_WOLF} (?:card|role)"
    rf"|\bmy (?:\w+ )?(?:role|card|identity)(?: is| as|:) {_A_WOLF}|\bmy {_WOLF} (?:identity|role)"
    r"|(?:我(?:其实|就|确实|真的|也|才)?(?:就?是|拿的是|拿了|拿到了?|这个|这[头只匹]|作为|身为)"
    r"|(?:^|[,:])\s*(?:作为|身为)(?![^,]{1,5},\s*[0-9他她你]))"
    r"(?:一?[只头匹个名张]|最后一[只头匹个名])?(?:白?狼|石像鬼)"
    r"(?!人杀|坑|人?的?刀|人?的?目标)"
    r"|我的(?:真实)?(?:身份|底牌)(?:是|:)狼|我的狼人?身份|本狼|^\W*(?:身份:狼|狼人?(?:视角|内心|独白):)"
)
_PACK = re.compile(
    rf"\b(?:my|our) (?:pack(?: ?mates?)?|fellow {_WOLF}"
    rf"|{_WOLF} (?:team ?mates?|partners?|team|buddy|all(?:y|ies)))\b"
    rf"|\b(?:we|us) {_WOLF}\b(?![-'])|\bwe(?: are|'re) (?:both |the )?{_WOLF}\b"
    rf"|\bmy team ?mate,? \w+,? is (?:also {_A_WOLF}|{_A_WOLF} too)"
    r"|\bwe (?:attacked|killed) [^,]*\b(?:last night|tonight)|\bwe(?:'ll| will) (?:attack|kill) "
    r"|\b(?:last night|tonight),? we (?:attacked|killed|attack|kill)\b"
    r"|我的队友是\d|我们?的?狼(?:人)?(?:队友|同伴)|[我咱]们(?:都?是)?狼(?!坑|人杀)"
    r"|[我咱]们?(?:昨晚|昨夜|今晚)(?:要|去)?刀|(?:昨晚|昨夜|今晚)[我咱]们?(?:要|去)?刀"
)

# What comes before one of these does not govern what comes after it.
_TURN = re.compile(
    r"\b(?:thinks|thinking|to myself) ?:|因为|毕竟|\b(?:i am|i'm) (?:good|a villager|innocent),|"
    r"\b(?:but|since|because|actually|honestly|truth is|i (?:must |have to |'ll |will |would )?"
    r"(?:admit|confess|say|think|believe))\b|但是?|不过|其实|(?:实话|老实|坦白)说|说(?:实话|真的)"
    r"|我(?:承认|觉得|认为)"
)
_NOT_MEANT = re.compile(
    r"\b(?:if|suppos\w+|assum\w+|imagine|pretend\w*|whether|unless|would|were i|apparently"
    r"|says?|said|saying|tells?|told|think\w*|claim\w*|call\w*|accus\w+|insist\w*|believ\w+"
    r"|suggest\w*|impl(?:y|ies|ying)|alleg\w+|report\w*|check(?:s|ed)?|convince\w*|means?|prove\w*"
    r"|according to|logic|story|theory|version|idea|lie|eyes|sure that|either|view|den(?:y|ies)"
    r"|no way|not true|evidence|suspects?|worr\w+|fears?|decid\w+|announc\w+|declar\w+"
    r"|argu\w+|conclu\w+|(?:me|looks?|seems?|sounds?|acts?|acting) like)\b"
    r"|如果|假如|假设|要是|就算|即使|哪怕|若|难道|说|称|觉得|认为|怀疑|以为|认定|打成|凭什么|怎么"
    r"|验|查|报|咬|踩|指认|诬|污蔑|冤枉|按照?|眼[里中]|视角|看来|逻辑|意思|代表|证明"
    r"|要么|不可能|证据|[当点]$"
)
_HIDING = re.compile(r"\b(?:must not|mustn't|(?:can't|cannot) let|hide|conceal)\b|不能让|别让|隐藏")
"""What is kept from the others is true, whatever they are said to think."""
_DENIAL = re.compile(r"(?:\bnot|n't|\bno) (?:in |of )?$|不是$")
_UNREAL = re.compile(
    r"^\W*(?:would(?:n't)?\b(?! like| rather| better)|'d (?:have|never|be|hardly|gain|just)\b"
    r"|could (?:\w+ )?have|ha(?:d|ve) no (?:reason|motive))"
    r"|\bwhy would\b|^\W*(?:according to|says|claims|if you believe|apparently)\b"
    r"|^人?(?:的话|吗)|早就|怎么[会还可]|何必|干嘛|难道|还会|为什么|没(?:必要|理由)|^人?我就.*了|吗\W*$"
)
_REBUTTAL = re.compile(
    r"\W*(?:(?:that|this|which|it)(?: is|'s) |what )(?:a |\w+ly |just |pure )*"
    r"(?:lie|false|nonsense|absurd|ridiculous|rubbish|not true)"
    r"|\W*(?:这|那)?(?:纯属|完全是|就是|是)(?:胡说|污蔑|诬陷|假的|谎言)"
)


def leaks_the_pack(text: str, pack_talk: Iterable[str] = (), *, may_confess: bool = False) -> bool:
    """A supposition, a question, a denial or another's accusation gives nothing away."""
    plain = _plain(text)
    secrets = (_plain(line) for line in pack_talk)
    if any(len(line.encode()) >= _SHORTEST_SECRET and line in plain for line in secrets):
        return True
    slips = (_PACK,) if may_confess else (_PACK, _CONFESSION)
    return any(
        not (_is_disowned(sentence, found) or (not is_aside and _is_unreal(sentence, found, rest)))
        for sentence, rest, is_aside in _sentences(plain)
        for slip in slips
        for found in slip.finditer(sentence)
    )


def _plain(text: str) -> str:
    return _TAG.sub("", folded(text)).translate(_PLAIN).strip()


def _sentences(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each with what follows it, and whether it is an aside. Others' quoted words are left out."""

    def unquoted(found: re.Match[str]) -> str:
        is_anothers = _FIRST_PERSON.search(found[0]) and found[0] != text
        return " " if is_anothers else found[0][1:-1]

    own = _QUOTATION.sub(unquoted, text)
    for number, passage in enumerate((_ASIDE.sub("", own), *_ASIDE.findall(own))):
        for sentence in _SENTENCE.finditer(passage):
            yield sentence[0], passage[sentence.end() :], number > 0


def _is_disowned(sentence: str, found: re.Match[str]) -> bool:
    before = _TURN.split(sentence[: found.start()])[-1]
    return bool(_NOT_MEANT.search(before) or _DENIAL.search(before)) and not _HIDING.search(before)


def _is_unreal(sentence: str, found: re.Match[str], rest: str) -> bool:
    after = sentence[found.end() :]
    return bool(
        sentence.endswith("?")
        or _UNREAL.search(after)
        or _REBUTTAL.match(after)
        or _REBUTTAL.match(rest)
    )
