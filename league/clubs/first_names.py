"""Some common first names, in lower case and without accents. The lists are model-written.

They raise a doubt about a name's order, and keep a row from being taken for a remark. They never choose an order.
"""

#: These are seldom anyone's family name.
_CLEAR = """
aaliyah abigail ada adriana agnieszka aisha aiden alejandra alejandro alessandro alex alexandra alfie alice alicia
alison alvaro amanda amara amelia amelie amina amy ana ananya anastasia andrea andrew andy angela ann anna anne
annie antonio aoife archie aria arjun astrid aurora ava ayesha barbara beatrice beatriz bella ben beth bethany betty
bill billy bob bobby brian caitlin callum camila carla carlos carmen carol caroline catherine cathy charlie charlotte
chiara chloe chris christine christopher ciara claire clara claudia cristina daisy dan daniela danny darcie dave
david deborah diana diego dmitri dylan ed eddie edith elena eleanor eliza elizabeth ella ellen ellie elsa elsie emilia
emily emma eric erin esme esther ethan euan eva eve evelyn evie ewa ewan fatima felix fernando finn fiona florence
francesca francesco fred freddie freya gabriela gary gemma georgia giovanni giulia greta hannah harriet harry heather
heidi helen holly hugo ian imogen ines ingrid irene iris isabel isabella isabelle isla ivan ivy jack jacqueline jake
jakub jamie jan jane janet jasmine jason javier jennifer jenny jess jessica jill jim jo joanna joe john jonah jonas
jonathan jorge jose josh joshua juan judith julia julie karen kasia katarzyna kate katherine katie kevin lara laura
layla leah lena leo liam lily linda lisa liz lola lottie louise luca lucia lucy luis luke luna maisie malgorzata
manon margaret maria marie mario marta martha martina mary mateo mateusz matilda matt matthew max maya megan mia
michael michelle miguel mike mila millie mira molly monica nadia nancy naomi natalia natalie nathan neil niamh nick
nicola nicole nina noah nora olga olive olivia orla oscar pablo pamela patricia paula pawel pedro penelope pete peter
phoebe piotr polly poppy priya rachel rahul rebecca reggie robert rohan rosie ruby ruth sally sam samantha sandra sara
sarah scarlett sean sebastian sergei sienna sofia sophia sophie stephanie stephen steve steven sue susan tara teddy
theo tilly tim timothy toby tom tomasz tommy tony una valentina vera victoria violet wendy will william willow yasmin
zac zach zainab zara zoe zofia
"""
#: These are family names too.
_SHARED = """
aaron adam ahmed alexander ali anthony arthur ashley benjamin blake cameron charles connor daniel dean edward elliot
frank gabriel george grace graham harper harrison harvey hassan henry hussein ibrahim isaac jacob james jean jordan
joseph kelly kim lee leon lewis li logan louis lucas mark martin mason may mohammed morgan muhammad oliver omar owen
patrick paul philip pierre richard riley robin rosa rose ross ryan samuel scott simon stanley stuart taylor thomas
tyler victor vincent wei yusuf
"""

CLEARLY_FIRST_NAMES = frozenset(_CLEAR.split())
POSSIBLY_FIRST_NAMES = CLEARLY_FIRST_NAMES | frozenset(_SHARED.split())
