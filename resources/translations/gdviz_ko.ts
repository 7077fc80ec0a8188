<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko_KR" sourcelanguage="en_GB">
<context>
    <name></name>
    <message>
        <source>&amp;About gdviz</source>
        <translation>gdviz 정보(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Add this scene to a lesson</source>
        <translation>이 장면을 수업에 추가(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Check my code…</source>
        <translation>내 코드 검사(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>편집(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Edit my lesson…</source>
        <translation>내 수업 편집(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>내보내기(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>파일(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fit the picture</source>
        <translation>그림을 화면에 맞춤(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Hand out this lesson…</source>
        <translation>이 수업 배포(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>도움말(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keyboard shortcuts</source>
        <translation>단축키(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Label the figure…</source>
        <translation>그림에 레이블 달기(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Learn</source>
        <translation>학습(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Leave the lesson</source>
        <translation>수업 나가기(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Open a lesson…</source>
        <translation>수업 열기(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>열기(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Playback</source>
        <translation>재생(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>끝내기(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>다시 실행(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Return to the lesson</source>
        <translation>수업으로 돌아가기(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>저장(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>테마(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>실행 취소(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>보기(&amp;V)</translation>
    </message>
    <message>
        <source>--{option} is about a file: name one with -o.</source>
        <translation>--{option} 옵션에는 파일이 필요합니다. -o로 지정하세요.</translation>
    </message>
    <message>
        <source>--{option} is not for a lesson.</source>
        <translation>--{option} 옵션은 수업에 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>--{option} is only for a lesson.</source>
        <translation>--{option} 옵션은 수업에만 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>0 is one of them: an optimum</source>
        <translation>0을 포함하므로 최적점</translation>
    </message>
    <message>
        <source>1 GB is 10⁹ bytes.</source>
        <translation>1 GB는 10⁹바이트입니다.</translation>
    </message>
    <message>
        <source>1 estimate ĝ</source>
        <translation>추정값 ĝ 1개</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1스텝</translation>
    </message>
    <message>
        <source>1/t decay</source>
        <translation>1/t 감소</translation>
    </message>
    <message>
        <source>10% are below</source>
        <translation>10백분위수</translation>
    </message>
    <message>
        <source>10–90%</source>
        <translation>10–90%</translation>
    </message>
    <message>
        <source>2σ ellipse</source>
        <translation>2σ 타원</translation>
    </message>
    <message>
        <source>3D</source>
        <translation>3D</translation>
    </message>
    <message>
        <source>3D, basins and sweeps</source>
        <translation>3D, 수렴 영역, 학습률 탐색</translation>
    </message>
    <message>
        <source>4K</source>
        <translation>4K 해상도</translation>
    </message>
    <message>
        <source>90% of runs are below</source>
        <translation>90백분위수</translation>
    </message>
    <message>
        <source>A Python function cannot be saved in a scene, lesson or script. Save a picture or the numbers, or type the function as a formula.</source>
        <translation>Python 함수는 장면, 수업, 스크립트에 저장할 수 없습니다. 그림이나 숫자를 저장하거나, 함수를 수식으로 입력하세요.</translation>
    </message>
    <message>
        <source>A Python function needs a start, to say how many numbers it takes.</source>
        <translation>Python 함수에는 변수의 개수를 알 수 있도록 start를 주어야 합니다.</translation>
    </message>
    <message>
        <source>A barrier must start strictly inside the region, and {point} is not inside {constraint}. Move the start inside, or choose penalty or projection.</source>
        <translation>장벽법은 영역의 내부에서 시작해야 하는데, 시작점 {point}의 위치가 {constraint}의 내부가 아닙니다. 시작점을 안으로 옮기거나 벌점법 또는 사영을 고르세요.</translation>
    </message>
    <message>
        <source>A barrier on an interval</source>
        <translation>구간 위의 장벽</translation>
    </message>
    <message>
        <source>A barrier stays strictly inside the region, and an equality leaves no inside. Choose penalty or projection.</source>
        <translation>장벽법은 영역의 내부에만 머무는데, 등식 제약에는 내부가 없습니다. 벌점법이나 사영을 고르세요.</translation>
    </message>
    <message>
        <source>A barrier&apos;s central path</source>
        <translation>장벽법의 중심 경로</translation>
    </message>
    <message>
        <source>A batch</source>
        <translation>배치 하나</translation>
    </message>
    <message>
        <source>A batch can curve far more than the whole table, and needs a smaller rate.</source>
        <translation>배치의 곡률은 표 전체보다 훨씬 클 수 있어 더 작은 학습률이 필요합니다.</translation>
    </message>
    <message>
        <source>A batch&apos;s share of the work</source>
        <translation>배치의 계산량 비율</translation>
    </message>
    <message>
        <source>A biased slip</source>
        <translation>편향을 낳는 실수</translation>
    </message>
    <message>
        <source>A bowl covered in dents. Descent stays in the dent where it starts.</source>
        <translation>움푹한 곳으로 뒤덮인 그릇입니다. 출발한 웅덩이를 벗어나지 못합니다.</translation>
    </message>
    <message>
        <source>A built-in set of data, or your own table.</source>
        <translation>내장 데이터나 내 표를 고릅니다.</translation>
    </message>
    <message>
        <source>A chain of four layers</source>
        <translation>네 층으로 이어진 사슬</translation>
    </message>
    <message>
        <source>A choice of search needs the optimizer “line-search”.</source>
        <translation>탐색 방식을 고르려면 최적화 방법이 “line-search”여야 합니다.</translation>
    </message>
    <message>
        <source>A column&apos;s values are around {size}. Rescale it to between 1e-100 and 1e100.</source>
        <translation>어떤 열의 값이 {size} 정도입니다. 1e-100과 1e100 사이로 스케일을 조정하세요.</translation>
    </message>
    <message>
        <source>A comma only separates a function&apos;s arguments. Write decimals with a point: 0.5.</source>
        <translation>쉼표는 함수의 인수를 구분할 때만 씁니다. 소수점은 0.5처럼 점으로 쓰세요.</translation>
    </message>
    <message>
        <source>A comparison is not a function. Use it in a choice, such as if(x &lt; 0, -x, x).</source>
        <translation>비교식은 함수가 아닙니다. if(x &lt; 0, -x, x)처럼 조건식 안에서 쓰세요.</translation>
    </message>
    <message>
        <source>A condition is needed here, such as x &lt; 0.</source>
        <translation>여기에는 x &lt; 0 같은 조건이 필요합니다.</translation>
    </message>
    <message>
        <source>A constraint compares two sides, as in x^2 + y^2 &lt;= 1.</source>
        <translation>제약 조건은 x^2 + y^2 &lt;= 1처럼 양변을 비교해야 합니다.</translation>
    </message>
    <message>
        <source>A constraint is not defined at the start, {point}.</source>
        <translation>시작점 {point}에서 정의되지 않는 제약 조건이 있습니다.</translation>
    </message>
    <message>
        <source>A constraint needs a formula on each side of its sign.</source>
        <translation>제약 조건에는 기호 양쪽에 수식이 있어야 합니다.</translation>
    </message>
    <message>
        <source>A constraint uses &lt;=, &gt;= or =.</source>
        <translation>제약 조건에는 &lt;=, &gt;=, = 중 하나를 씁니다.</translation>
    </message>
    <message>
        <source>A cubic boundary bends between the moons. The hollow points are held out, to judge it by.</source>
        <translation>3차 경계가 두 초승달 사이로 휘어 지나갑니다. 속이 빈 점은 검증용으로 남겨 둔 것입니다.</translation>
    </message>
    <message>
        <source>A curve from steps</source>
        <translation>계단으로 만든 곡선</translation>
    </message>
    <message>
        <source>A curved boundary</source>
        <translation>휘어진 경계</translation>
    </message>
    <message>
        <source>A decaying rate would quieten the noise.</source>
        <translation>학습률을 줄여 가면 잡음이 잦아듭니다.</translation>
    </message>
    <message>
        <source>A diamond gives exact zeros</source>
        <translation>마름모는 정확한 0을 만듭니다</translation>
    </message>
    <message>
        <source>A fit can use at most {limit} features.</source>
        <translation>특성은 {limit}개까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A fit cannot ascend: its loss has no highest point.</source>
        <translation>적합에는 경사상승법을 쓸 수 없습니다. 손실에는 최대점이 없습니다.</translation>
    </message>
    <message>
        <source>A flat minimum</source>
        <translation>평평한 최소점</translation>
    </message>
    <message>
        <source>A formula must be text, such as x^2 + 2y^2.</source>
        <translation>수식은 x^2 + 2y^2 같은 문자열이어야 합니다.</translation>
    </message>
    <message>
        <source>A formula such as a exp(b x). Leave it empty for a weighted sum of the features.</source>
        <translation>a exp(b x) 같은 수식입니다. 비워 두면 특성의 가중합을 씁니다.</translation>
    </message>
    <message>
        <source>A free name in your rule.</source>
        <translation>규칙에 쓴 자유 변수입니다.</translation>
    </message>
    <message>
        <source>A fresh order each epoch, cut into batches of k.</source>
        <translation>에포크마다 순서를 새로 섞어 k개씩 자릅니다.</translation>
    </message>
    <message>
        <source>A full Newton step leaps to a far maximum. Half a step finds the minimum nearby.</source>
        <translation>뉴턴 스텝을 그대로 밟으면 먼 극댓값으로 뛰어갑니다. 절반만 밟으면 가까운 극솟값을 찾습니다.</translation>
    </message>
    <message>
        <source>A is all zeros, so the loss is level and there is no way down.</source>
        <translation>A가 영행렬이어서 손실이 평평하고 내려갈 길이 없습니다.</translation>
    </message>
    <message>
        <source>A is rank-deficient: rank {rank} with {columns} columns. Directions with σ = 0 never move, so θ* is the solution nearest the start.</source>
        <translation>A의 랭크가 부족합니다(열 {columns}개, 랭크 {rank}). σ = 0인 방향은 움직이지 않으므로 θ*는 시작점에 가장 가까운 해입니다.</translation>
    </message>
    <message>
        <source>A is {rows}×{columns}</source>
        <translation>A는 {rows}×{columns}</translation>
    </message>
    <message>
        <source>A kink</source>
        <translation>꺾인 점</translation>
    </message>
    <message>
        <source>A label can have at most {most} characters.</source>
        <translation>레이블은 최대 {most}자까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A larger rate gets farther.</source>
        <translation>학습률을 키우면 더 멀리 갑니다.</translation>
    </message>
    <message>
        <source>A layer must have from 1 to {limit} neurons.</source>
        <translation>한 층의 뉴런은 1개에서 {limit}개 사이여야 합니다.</translation>
    </message>
    <message>
        <source>A layer&apos;s neurons started alike, so they get one gradient and stay alike.</source>
        <translation>한 층의 뉴런들이 똑같이 시작해서, 같은 기울기를 받고 계속 똑같습니다.</translation>
    </message>
    <message>
        <source>A lesson can be written as .html or .gdlesson.</source>
        <translation>수업은 .html 또는 .gdlesson 형식으로 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A lesson can have at most {most} MB.</source>
        <translation>수업 파일은 {most} MB까지입니다.</translation>
    </message>
    <message>
        <source>A lesson can have at most {most} pages.</source>
        <translation>수업은 {most}페이지까지입니다.</translation>
    </message>
    <message>
        <source>A line from each point to the model&apos;s prediction.</source>
        <translation>각 점에서 모델의 예측값까지 이은 선입니다.</translation>
    </message>
    <message>
        <source>A line parts these classes, so longer weights always lower the loss. Flip one point, or add a penalty, and a minimum appears.</source>
        <translation>직선 하나로 두 클래스가 나뉘므로 가중치가 커질수록 손실이 계속 줄어듭니다. 점 하나의 클래스를 바꾸거나 벌점을 더하면 최솟값이 생깁니다.</translation>
    </message>
    <message>
        <source>A line through three points that do not quite line up.</source>
        <translation>일직선에서 조금 벗어난 세 점에 직선을 맞춥니다.</translation>
    </message>
    <message>
        <source>A loss under a square root is no sum over rows, so its batch gradients are biased: they miss the formulas, which hold for the squared losses.</source>
        <translation>제곱근을 씌운 손실은 행별 합이 아니므로 배치의 그래디언트가 편향됩니다. 그래서 제곱 손실에서 성립하는 공식과 어긋납니다.</translation>
    </message>
    <message>
        <source>A matrix has its own κ, so leave out kappa, angle and compared.</source>
        <translation>행렬을 주면 κ가 정해지므로 kappa, angle, compared는 빼세요.</translation>
    </message>
    <message>
        <source>A model can use at most {limit} names.</source>
        <translation>모델에는 이름을 {limit}개까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A network can have at most {limit} hidden layers.</source>
        <translation>신경망의 은닉층은 최대 {limit}개입니다.</translation>
    </message>
    <message>
        <source>A network for three classes</source>
        <translation>세 클래스를 나누는 신경망</translation>
    </message>
    <message>
        <source>A network needs at least one feature.</source>
        <translation>신경망에는 특성이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>A network takes no typed model, and always has its biases.</source>
        <translation>신경망에는 직접 입력한 모델을 쓸 수 없고, 편향이 항상 있습니다.</translation>
    </message>
    <message>
        <source>A network that memorises</source>
        <translation>외워 버리는 신경망</translation>
    </message>
    <message>
        <source>A network&apos;s landscape</source>
        <translation>신경망의 손실 지형</translation>
    </message>
    <message>
        <source>A new row needs one value for each of: {names}.</source>
        <translation>새 행에는 다음 각각의 값이 필요합니다: {names}.</translation>
    </message>
    <message>
        <source>A pair&apos;s chance P₂</source>
        <translation>두 행이 함께 뽑힐 확률 P₂</translation>
    </message>
    <message>
        <source>A parameter of your formula.</source>
        <translation>수식의 매개변수입니다.</translation>
    </message>
    <message>
        <source>A passage</source>
        <translation>글</translation>
    </message>
    <message>
        <source>A pasted function can hold only assignments, and then its result.</source>
        <translation>붙여 넣은 함수에는 대입문과 마지막 결과만 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>A penalty comes from outside</source>
        <translation>벌점법은 바깥에서 다가옵니다</translation>
    </message>
    <message>
        <source>A penalty or a barrier searches by backtracking only.</source>
        <translation>벌점법과 장벽법은 백트래킹 탐색만 씁니다.</translation>
    </message>
    <message>
        <source>A plateau</source>
        <translation>고원</translation>
    </message>
    <message>
        <source>A plot can have at most {most} notes.</source>
        <translation>한 그래프에는 주석을 최대 {most}개까지 넣을 수 있습니다.</translation>
    </message>
    <message>
        <source>A point can be added only where the axes are features.</source>
        <translation>축이 특성인 그림에서만 점을 추가할 수 있습니다.</translation>
    </message>
    <message>
        <source>A point can be added only where the model uses one column.</source>
        <translation>모델이 열을 하나만 쓸 때에만 점을 추가할 수 있습니다.</translation>
    </message>
    <message>
        <source>A point needs one number for each variable: {count} here.</source>
        <translation>점에는 변수마다 숫자가 하나씩, 곧 {count}개가 필요합니다.</translation>
    </message>
    <message>
        <source>A prediction or an experiment.</source>
        <translation>예측이나 실험 과제입니다.</translation>
    </message>
    <message>
        <source>A question can have at most {most} choices.</source>
        <translation>질문의 선택지는 {most}개까지입니다.</translation>
    </message>
    <message>
        <source>A race</source>
        <translation>경주</translation>
    </message>
    <message>
        <source>A race needs results of descend or of fit, all on the same problem.</source>
        <translation>경주에는 같은 문제에 대한 descend 또는 fit의 결과가 필요합니다.</translation>
    </message>
    <message>
        <source>A race of batch sizes</source>
        <translation>배치 크기의 경주</translation>
    </message>
    <message>
        <source>A race of networks</source>
        <translation>신경망 경주</translation>
    </message>
    <message>
        <source>A race to the line</source>
        <translation>직선을 향한 경주</translation>
    </message>
    <message>
        <source>A rate for each axis</source>
        <translation>축마다 다른 학습률</translation>
    </message>
    <message>
        <source>A residual beyond delta pulls no harder as it grows. Raise Delta, and the far points lift the line.</source>
        <translation>델타를 넘는 잔차는 더 커져도 더 세게 당기지 않습니다. 델타를 키우면 먼 점들이 직선을 끌어올립니다.</translation>
    </message>
    <message>
        <source>A row&apos;s chance P₁</source>
        <translation>한 행이 뽑힐 확률 P₁</translation>
    </message>
    <message>
        <source>A rule can have at most {count} characters.</source>
        <translation>규칙은 {count}자까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A rule can have at most {count} equations.</source>
        <translation>규칙에는 수식을 {count}개까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A rule must set x, as in x = x - lr g.</source>
        <translation>규칙은 x = x - lr g처럼 x를 정해야 합니다.</translation>
    </message>
    <message>
        <source>A rule of your own needs the optimizer “custom”.</source>
        <translation>직접 만든 규칙을 쓰려면 최적화 방법이 “custom”이어야 합니다.</translation>
    </message>
    <message>
        <source>A rule works on each coordinate alone, and calls it x, so it cannot use {name}. To keep a run in a region, type constraints under “Subject to” (subject_to).</source>
        <translation>규칙은 각 좌표를 x라고 부르며 하나씩 따로 다루므로 다른 좌표의 이름({name})을 쓸 수 없습니다. 영역 안에 머물게 하려면 “제약 조건”(subject_to)에 입력하세요.</translation>
    </message>
    <message>
        <source>A sample of {shown:,} of the {rows:,} rows</source>
        <translation>{rows:,}개 행 중 표본 {shown:,}개</translation>
    </message>
    <message>
        <source>A sampler draws batches: give a batch size too.</source>
        <translation>추출 방법은 배치를 뽑을 때 씁니다. 배치 크기도 지정하세요.</translation>
    </message>
    <message>
        <source>A scene file can have at most {most} GB.</source>
        <translation>장면 파일은 {most} GB까지입니다.</translation>
    </message>
    <message>
        <source>A shape is positive whole numbers such as 256×256×3, not “{shape}”.</source>
        <translation>모양은 256×256×3처럼 양의 정수로 써야 합니다. 입력값은 “{shape}”입니다.</translation>
    </message>
    <message>
        <source>A sigmoid through the points</source>
        <translation>점들을 지나는 시그모이드</translation>
    </message>
    <message>
        <source>A sign is missing before this number.</source>
        <translation>이 수 앞에 연산 기호가 빠졌습니다.</translation>
    </message>
    <message>
        <source>A sign is missing between these numbers.</source>
        <translation>두 수 사이에 연산 기호가 빠졌습니다.</translation>
    </message>
    <message>
        <source>A small number that prevents division by zero.</source>
        <translation>0으로 나누는 것을 막는 작은 수입니다.</translation>
    </message>
    <message>
        <source>A small rate</source>
        <translation>작은 학습률</translation>
    </message>
    <message>
        <source>A smaller or decaying rate makes the jumps smaller.</source>
        <translation>학습률을 낮추거나 줄여 가면 뛰는 폭이 작아집니다.</translation>
    </message>
    <message>
        <source>A strip that colours each start by the minimum that it reaches, deeper if it is slow.</source>
        <translation>각 시작점을 도달하는 극소점의 색으로 칠한 띠입니다. 느릴수록 진합니다.</translation>
    </message>
    <message>
        <source>A sum needs a counter that runs between whole numbers, as in {example}.</source>
        <translation>합에는 정수 범위를 도는 첨자가 필요합니다. 예: {example}</translation>
    </message>
    <message>
        <source>A table needs at least one named column.</source>
        <translation>표에는 이름 있는 열이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>A table needs at least one row.</source>
        <translation>표에는 행이 하나 이상 필요합니다.</translation>
    </message>
    <message>
        <source>A title</source>
        <translation>제목</translation>
    </message>
    <message>
        <source>A triangle tumbles downhill with no gradient: it reflects, stretches and shrinks.</source>
        <translation>삼각형이 그래디언트 없이 반사, 확장, 수축하며 굴러 내려갑니다.</translation>
    </message>
    <message>
        <source>A turned valley</source>
        <translation>회전한 골짜기</translation>
    </message>
    <message>
        <source>A typed model cannot use “{name}”, which holds text.</source>
        <translation>“{name}” 열은 텍스트라서 직접 입력한 모델에 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>A typed model has no degree. Type its powers, or set degree to 1.</source>
        <translation>직접 입력한 모델에는 차수가 없습니다. 거듭제곱을 직접 입력하거나 차수를 1로 두세요.</translation>
    </message>
    <message>
        <source>A wall keeps it inside the region, and thins tenfold whenever it settles.</source>
        <translation>벽이 영역 안에 붙잡아 두며, 자리를 잡을 때마다 벽이 열 배 얇아집니다.</translation>
    </message>
    <message>
        <source>A web page plays in any browser, with no install. In a gdviz lesson, students can change every setting.</source>
        <translation>웹 페이지는 설치 없이 어느 브라우저에서나 재생됩니다. gdviz 수업에서는 학생이 모든 설정을 바꿀 수 있습니다.</translation>
    </message>
    <message>
        <source>A whole line of points is best. Drag the start to reach another.</source>
        <translation>한 직선 위의 모든 점이 최적해입니다. 시작점을 끌어 다른 해에 도달해 보세요.</translation>
    </message>
    <message>
        <source>AMSGrad</source>
        <translation>AMSGrad</translation>
    </message>
    <message>
        <source>About gdviz</source>
        <translation>gdviz 정보</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>정확도</translation>
    </message>
    <message>
        <source>Ackley</source>
        <translation>애클리</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>가로</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>활성화 함수</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>활성값</translation>
    </message>
    <message>
        <source>Active: {constraints}.</source>
        <translation>활성 제약: {constraints}.</translation>
    </message>
    <message>
        <source>AdaDelta</source>
        <translation>AdaDelta</translation>
    </message>
    <message>
        <source>AdaGrad</source>
        <translation>AdaGrad</translation>
    </message>
    <message>
        <source>AdaMax</source>
        <translation>AdaMax</translation>
    </message>
    <message>
        <source>Adam</source>
        <translation>Adam</translation>
    </message>
    <message>
        <source>Adam gives the gentle axis a larger rate than the steep one, and so cuts the corner.</source>
        <translation>Adam은 가파른 축보다 완만한 축에 큰 학습률을 주어 지름길로 갑니다.</translation>
    </message>
    <message>
        <source>Adam scaled by the largest recent slope instead of the average one.</source>
        <translation>평균 대신 최근의 가장 큰 기울기로 나누는 Adam입니다.</translation>
    </message>
    <message>
        <source>Adam that remembers its steepest slopes, which prevents late bursts.</source>
        <translation>가장 가팔랐던 기울기를 기억해 후반에 튀는 것을 막는 Adam입니다.</translation>
    </message>
    <message>
        <source>Adam with Nesterov&apos;s look ahead.</source>
        <translation>네스테로프처럼 한발 앞을 내다보는 Adam입니다.</translation>
    </message>
    <message>
        <source>Adam with a built-in warm-up, until its averages can be trusted.</source>
        <translation>평균을 믿을 수 있을 때까지 스스로 워밍업하는 Adam입니다.</translation>
    </message>
    <message>
        <source>Adam with a separate pull towards zero, which keeps weights small.</source>
        <translation>0 쪽으로 따로 당겨 가중치를 작게 유지하는 Adam입니다.</translation>
    </message>
    <message>
        <source>Adam&apos;s relatives</source>
        <translation>Adam 계열</translation>
    </message>
    <message>
        <source>AdamW</source>
        <translation>AdamW</translation>
    </message>
    <message>
        <source>Adaptive rates</source>
        <translation>적응형 학습률</translation>
    </message>
    <message>
        <source>Add a constant to the weighted sum of the features.</source>
        <translation>특성의 가중합에 상수를 더합니다.</translation>
    </message>
    <message>
        <source>Add a copy of this row</source>
        <translation>이 행의 복사본 추가</translation>
    </message>
    <message>
        <source>Add a live number to the answer.</source>
        <translation>장면에 따라 바뀌는 값을 답에 넣습니다.</translation>
    </message>
    <message>
        <source>Add an L2 penalty of {size}</source>
        <translation>L2 벌점 {size} 추가</translation>
    </message>
    <message>
        <source>Add an arrow</source>
        <translation>화살표 추가</translation>
    </message>
    <message>
        <source>Add constraints.</source>
        <translation>제약 조건을 추가합니다.</translation>
    </message>
    <message>
        <source>Add text</source>
        <translation>텍스트 추가</translation>
    </message>
    <message>
        <source>Add the formula, start, rate, seed and verdict underneath.</source>
        <translation>수식, 시작점, 학습률, 시드, 판정을 아래에 덧붙입니다.</translation>
    </message>
    <message>
        <source>Add the scene on show</source>
        <translation>현재 장면 추가</translation>
    </message>
    <message>
        <source>Add this times half the sum of the weights&apos; squares, which shrinks them all.</source>
        <translation>가중치 제곱합의 절반에 이 값을 곱해 더합니다. 모든 가중치가 작아집니다.</translation>
    </message>
    <message>
        <source>Add this times the sum of the weights&apos; sizes, which makes some exactly 0.</source>
        <translation>가중치 절댓값의 합에 이 값을 곱해 더합니다. 일부 가중치가 정확히 0이 됩니다.</translation>
    </message>
    <message>
        <source>Adding the slope instead of subtracting it climbs to a maximum.</source>
        <translation>기울기를 빼는 대신 더하면 극대점으로 올라갑니다.</translation>
    </message>
    <message>
        <source>Adds a normal random number of this size to each partial derivative, at every step.</source>
        <translation>스텝마다 각 편미분에 이 크기의 정규 난수를 더합니다.</translation>
    </message>
    <message>
        <source>Adds this times |x| + |y| + …, by a soft threshold after each step. It gives exact zeros.</source>
        <translation>|x| + |y| + …에 이 값을 곱해 더합니다. 스텝마다 소프트 임계 처리를 하므로 정확히 0이 되는 좌표가 생깁니다.</translation>
    </message>
    <message>
        <source>After {steps:,} steps: {name}</source>
        <translation>{steps:,}스텝 후: {name}</translation>
    </message>
    <message>
        <source>After {steps} it is at {point}, where there is no next step to compute.</source>
        <translation>{steps} 뒤 {point}에 이르렀고, 여기서는 다음 스텝을 계산할 수 없습니다.</translation>
    </message>
    <message>
        <source>After {steps} the loss is {gap} above the reference&apos;s, {least}.</source>
        <translation>{steps} 뒤의 손실은 기준값({least})보다 {gap}만큼 큽니다.</translation>
    </message>
    <message>
        <source>After {steps}, it is hovering near the maximum.</source>
        <translation>{steps} 뒤 극대점 근처를 맴돌고 있습니다.</translation>
    </message>
    <message>
        <source>After {steps}, it is hovering near the minimum.</source>
        <translation>{steps} 뒤 극소점 근처를 맴돌고 있습니다.</translation>
    </message>
    <message>
        <source>After {steps}, it is hovering without settling.</source>
        <translation>{steps} 뒤에도 수렴하지 않고 맴돌고 있습니다.</translation>
    </message>
    <message>
        <source>After {steps}, it is still swinging.</source>
        <translation>{steps} 뒤에도 흔들리고 있습니다.</translation>
    </message>
    <message>
        <source>After {steps}, it is worse off than at the start.</source>
        <translation>{steps} 뒤의 값이 시작할 때보다 나쁩니다.</translation>
    </message>
    <message>
        <source>All</source>
        <translation>모두</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>모든 파일</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>모든 스텝</translation>
    </message>
    <message>
        <source>All together</source>
        <translation>모두 함께</translation>
    </message>
    <message>
        <source>All your points are equal. An array changed in place is the same array every time that it is appended: append a copy.</source>
        <translation>모든 점이 같습니다. 제자리에서 바꾼 배열은 몇 번을 추가해도 같은 배열입니다. 복사본을 추가하세요.</translation>
    </message>
    <message>
        <source>Allow {count:,} steps</source>
        <translation>{count:,}스텝까지 허용</translation>
    </message>
    <message>
        <source>Almost no slope means almost no step: a long crawl, and then a sudden drop.</source>
        <translation>기울기가 거의 없으면 거의 움직이지 않습니다. 한참 기어가다가 갑자기 떨어집니다.</translation>
    </message>
    <message>
        <source>Along a curve</source>
        <translation>곡선을 따라서</translation>
    </message>
    <message>
        <source>An empty batch has a flat loss, so ĝ = 0.</source>
        <translation>빈 배치는 손실이 평평하므로 ĝ = 0입니다.</translation>
    </message>
    <message>
        <source>An equality leaves only a curve. At the minimum, a contour of f just touches it.</source>
        <translation>등식 제약은 곡선 하나만 남깁니다. 최소점에서는 f의 등고선이 이 곡선에 접합니다.</translation>
    </message>
    <message>
        <source>An exponent is missing after “{text}”.</source>
        <translation>“{text}” 뒤에 지수가 빠졌습니다.</translation>
    </message>
    <message>
        <source>An index cannot be negative.</source>
        <translation>첨자는 음수일 수 없습니다.</translation>
    </message>
    <message>
        <source>An unsquared loss takes short steps, however far away the answer is.</source>
        <translation>제곱하지 않은 손실은 해가 아무리 멀어도 보폭이 작습니다.</translation>
    </message>
    <message>
        <source>Anatomy of a step</source>
        <translation>스텝의 구성</translation>
    </message>
    <message>
        <source>Animations need ffmpeg, which cannot be started. Install it, or set IMAGEIO_FFMPEG_EXE to where it is. ({reason})</source>
        <translation>애니메이션에 필요한 ffmpeg를 시작할 수 없습니다. ffmpeg를 설치하거나 IMAGEIO_FFMPEG_EXE에 그 위치를 지정하세요. ({reason})</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>답</translation>
    </message>
    <message>
        <source>Answers that are left out are nowhere in the file.</source>
        <translation>정답을 빼면 파일 어디에도 남지 않습니다.</translation>
    </message>
    <message>
        <source>Any error along the steep direction grows at every step.</source>
        <translation>가파른 방향의 오차는 스텝마다 커집니다.</translation>
    </message>
    <message>
        <source>Arrow to</source>
        <translation>화살표 끝</translation>
    </message>
    <message>
        <source>As Bernoulli, but divided by the size drawn: a common slip, and biased.</source>
        <translation>베르누이와 같지만 뽑힌 행의 수로 나눕니다. 흔한 실수이며 편향이 생깁니다.</translation>
    </message>
    <message>
        <source>As h shrinks, the secant closes onto the tangent. Wide, it is a chord.</source>
        <translation>h가 줄면 할선이 접선에 다가갑니다. h가 크면 현이 됩니다.</translation>
    </message>
    <message>
        <source>As near the optimum as rounding allows, after {steps}. To pass the stopping test, raise eps.</source>
        <translation>{steps} 뒤 반올림 오차가 허용하는 만큼 최적점에 가까워졌습니다. 정지 조건을 만족하려면 eps를 키우세요.</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>시스템 설정 따름</translation>
    </message>
    <message>
        <source>Ascend</source>
        <translation>경사상승</translation>
    </message>
    <message>
        <source>Ascent</source>
        <translation>경사상승법</translation>
    </message>
    <message>
        <source>At</source>
        <translation>위치</translation>
    </message>
    <message>
        <source>At a constant rate the noise never dies down. A decaying rate quietens it.</source>
        <translation>학습률이 일정하면 잡음이 가라앉지 않습니다. 학습률을 줄여 가면 잦아듭니다.</translation>
    </message>
    <message>
        <source>At a constant rate the runs hover. Choose a schedule, and they settle.</source>
        <translation>학습률이 일정하면 실행들이 맴돕니다. 스케줄을 고르면 수렴합니다.</translation>
    </message>
    <message>
        <source>At a kink the slope does not shrink, so steps of one size hop round it.</source>
        <translation>꺾인 곳에서는 기울기가 줄지 않아서, 크기가 일정한 스텝은 그 둘레를 뛰어다닙니다.</translation>
    </message>
    <message>
        <source>At a smaller rate it settles.</source>
        <translation>학습률을 줄이면 수렴합니다.</translation>
    </message>
    <message>
        <source>At rate 0.01 the path is smooth, and takes 606 steps.</source>
        <translation>학습률이 0.01이면 경로가 매끄럽고 606스텝이 걸립니다.</translation>
    </message>
    <message>
        <source>At rate 0.01 the same descent is safe, but takes 636 steps.</source>
        <translation>학습률이 0.01이면 안전하지만 636스텝이 걸립니다.</translation>
    </message>
    <message>
        <source>At rest after {steps}, though the slope there is {slope}.</source>
        <translation>{steps} 뒤 멈췄지만, 그곳의 기울기는 {slope}입니다.</translation>
    </message>
    <message>
        <source>At rest on the edge after {steps}, but not at the optimum: the slope along the edge is {slope}. This rule scales the axes unequally, and the projection undoes its step. Gradient descent and momentum do not.</source>
        <translation>{steps} 뒤 경계에서 멈췄지만 최적점이 아닙니다. 경계를 따른 기울기는 {slope}입니다. 이 규칙은 축마다 배율이 달라서 사영이 스텝을 되돌립니다. 경사하강법과 모멘텀은 그렇지 않습니다.</translation>
    </message>
    <message>
        <source>At rest where the pull of weight decay balances the slope.</source>
        <translation>가중치 감쇠가 당기는 힘과 기울기가 균형을 이루는 곳에서 멈췄습니다.</translation>
    </message>
    <message>
        <source>At step {steps}, {ratio} of the distance is left, as predicted.</source>
        <translation>스텝 {steps}에서 남은 거리는 예측대로 처음의 {ratio}배입니다.</translation>
    </message>
    <message>
        <source>At step {steps}, {ratio} of the distance is left. Theory gives {predicted}, but a computer’s digits run out first.</source>
        <translation>스텝 {steps}에서 남은 거리는 처음의 {ratio}배입니다. 이론값은 {predicted}배이지만 컴퓨터의 자릿수가 먼저 바닥납니다.</translation>
    </message>
    <message>
        <source>At the kink, every line of the fan stays under the graph. A level one marks a minimum.</source>
        <translation>꺾인 점에서 부채꼴의 모든 직선은 그래프 아래에 있습니다. 수평인 직선이 있으면 최솟값입니다.</translation>
    </message>
    <message>
        <source>At the nearest kink, all the slopes that can stand in for the gradient.</source>
        <translation>가장 가까운 꺾인 점에서 기울기를 대신할 수 있는 모든 값입니다.</translation>
    </message>
    <message>
        <source>At the start {start}, the model or its slope has no value or is too large in row {row}. Try another start.</source>
        <translation>시작점 {start}에서는 {row}행의 모델 값이나 기울기가 없거나 너무 큽니다. 다른 시작점을 써 보세요.</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>자동</translation>
    </message>
    <message>
        <source>Automatic optimizer</source>
        <translation>자동 최적화 방법</translation>
    </message>
    <message>
        <source>Automatic rate</source>
        <translation>자동 학습률</translation>
    </message>
    <message>
        <source>Automatic schedule</source>
        <translation>자동 스케줄</translation>
    </message>
    <message>
        <source>Autosave is not working. {reason}</source>
        <translation>자동 저장이 되지 않습니다. {reason}</translation>
    </message>
    <message>
        <source>Averaging the steps</source>
        <translation>스텝의 평균</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>좌표축</translation>
    </message>
    <message>
        <source>BFGS</source>
        <translation>BFGS</translation>
    </message>
    <message>
        <source>BFGS from its last ten steps alone. It keeps no matrix, so it suits large problems.</source>
        <translation>최근 열 스텝만 쓰는 BFGS입니다. 행렬을 저장하지 않아 큰 문제에 알맞습니다.</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>이전</translation>
    </message>
    <message>
        <source>Background</source>
        <translation>배경</translation>
    </message>
    <message>
        <source>Backpropagation</source>
        <translation>역전파</translation>
    </message>
    <message>
        <source>Backtracking</source>
        <translation>백트래킹</translation>
    </message>
    <message>
        <source>Backward pass</source>
        <translation>역전파</translation>
    </message>
    <message>
        <source>Badly scaled</source>
        <translation>맞지 않는 스케일</translation>
    </message>
    <message>
        <source>Barely moving after {steps}, though the slope is not level.</source>
        <translation>{steps} 뒤 기울기가 0이 아닌데도 거의 움직이지 않습니다.</translation>
    </message>
    <message>
        <source>Barrier method</source>
        <translation>장벽법</translation>
    </message>
    <message>
        <source>Basic</source>
        <translation>기본</translation>
    </message>
    <message>
        <source>Basins</source>
        <translation>수렴 영역</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>배치 크기</translation>
    </message>
    <message>
        <source>Batches drawn</source>
        <translation>뽑는 배치 수</translation>
    </message>
    <message>
        <source>Batches this large are slow to draw, so {count:,} were.</source>
        <translation>이렇게 큰 배치는 뽑는 데 오래 걸려 {count:,}개만 뽑았습니다.</translation>
    </message>
    <message>
        <source>Beale</source>
        <translation>빌(Beale)</translation>
    </message>
    <message>
        <source>Begin another lesson.</source>
        <translation>다른 수업을 새로 만듭니다.</translation>
    </message>
    <message>
        <source>Begin from the default start.</source>
        <translation>기본 시작점에서 출발합니다.</translation>
    </message>
    <message>
        <source>Bernoulli</source>
        <translation>베르누이</translation>
    </message>
    <message>
        <source>Bernoulli, divided by its size</source>
        <translation>베르누이(뽑힌 수로 나눔)</translation>
    </message>
    <message>
        <source>Beside the picture</source>
        <translation>그림 옆에 표시</translation>
    </message>
    <message>
        <source>Best step size η*</source>
        <translation>최적 학습률 η*</translation>
    </message>
    <message>
        <source>Best η</source>
        <translation>최적 η</translation>
    </message>
    <message>
        <source>Beyond the limit, every step overshoots by more than it corrects.</source>
        <translation>한계를 넘으면 스텝마다 바로잡는 것보다 더 많이 지나칩니다.</translation>
    </message>
    <message>
        <source>Bowl</source>
        <translation>그릇</translation>
    </message>
    <message>
        <source>Bring the scene in the main window on show with this page&apos;s answer.</source>
        <translation>이 페이지의 답과 함께 주 창의 장면을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Bytes in a batch</source>
        <translation>배치의 바이트 수</translation>
    </message>
    <message>
        <source>Bytes in a sample</source>
        <translation>샘플 하나의 바이트 수</translation>
    </message>
    <message>
        <source>Bytes in the GPU</source>
        <translation>GPU 메모리의 바이트 수</translation>
    </message>
    <message>
        <source>Bytes in the data set</source>
        <translation>전체 데이터의 바이트 수</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>CSV numbers</source>
        <translation>CSV 수치</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>카메라</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Cancelled. “{name}” was not written.</source>
        <translation>취소했습니다. “{name}” 파일을 저장하지 않았습니다.</translation>
    </message>
    <message>
        <source>Cannot open “{name}”. {reason}</source>
        <translation>“{name}” 파일을 열 수 없습니다. {reason}</translation>
    </message>
    <message>
        <source>Cannot write “{name}”: {reason}</source>
        <translation>“{name}” 파일을 저장할 수 없습니다. {reason}</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>캡션</translation>
    </message>
    <message>
        <source>Central European (Windows-1250)</source>
        <translation>중부 유럽어(Windows-1250)</translation>
    </message>
    <message>
        <source>Change this if the names look garbled.</source>
        <translation>이름이 깨져 보이면 바꾸세요.</translation>
    </message>
    <message>
        <source>Charges for leaving the region, ten times more whenever it settles.</source>
        <translation>영역을 벗어나면 벌점을 매기고, 자리를 잡을 때마다 열 배로 올립니다.</translation>
    </message>
    <message>
        <source>Check my code</source>
        <translation>내 코드 검사</translation>
    </message>
    <message>
        <source>Check the rate, and any constant in front of the gradient.</source>
        <translation>학습률과 그래디언트 앞의 상수를 확인하세요.</translation>
    </message>
    <message>
        <source>Checking the rows…</source>
        <translation>행 확인 중…</translation>
    </message>
    <message>
        <source>Choices</source>
        <translation>선택지</translation>
    </message>
    <message>
        <source>Choose from: {names}.</source>
        <translation>다음 중에서 고르세요: {names}.</translation>
    </message>
    <message>
        <source>Choose the columns…</source>
        <translation>열 고르기…</translation>
    </message>
    <message>
        <source>Choose the target and the features.</source>
        <translation>목푯값과 특성을 고릅니다.</translation>
    </message>
    <message>
        <source>Choose this, and see the answer.</source>
        <translation>이것을 고르고 답을 봅니다.</translation>
    </message>
    <message>
        <source>Circles</source>
        <translation>동심원</translation>
    </message>
    <message>
        <source>Classes: {count}.</source>
        <translation>클래스: {count}개.</translation>
    </message>
    <message>
        <source>Classical</source>
        <translation>고전적 방법</translation>
    </message>
    <message>
        <source>Classical methods</source>
        <translation>고전적 방법</translation>
    </message>
    <message>
        <source>Classification</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Classify</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>지우기</translation>
    </message>
    <message>
        <source>Clear the list</source>
        <translation>목록 지우기</translation>
    </message>
    <message>
        <source>Click</source>
        <translation>클릭</translation>
    </message>
    <message>
        <source>Click an edge to choose its weight. Biases are in this list too.</source>
        <translation>연결선을 클릭해 가중치를 고릅니다. 편향은 이 목록에서 고릅니다.</translation>
    </message>
    <message>
        <source>Click one to highlight it.</source>
        <translation>클릭하면 강조합니다.</translation>
    </message>
    <message>
        <source>Click to hide this run.</source>
        <translation>클릭하면 이 실행을 숨깁니다.</translation>
    </message>
    <message>
        <source>Click to highlight this run.</source>
        <translation>클릭하면 이 실행을 강조합니다.</translation>
    </message>
    <message>
        <source>Click to show this run.</source>
        <translation>클릭하면 이 실행을 표시합니다.</translation>
    </message>
    <message>
        <source>Climb: add the gradient instead of subtracting it.</source>
        <translation>그래디언트를 빼는 대신 더해서 올라갑니다.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>Coefficients</source>
        <translation>계수</translation>
    </message>
    <message>
        <source>Coefficients nearly stand in for each other: the Hessian&apos;s condition number is {condition}.</source>
        <translation>계수들이 서로를 거의 대신할 수 있습니다. 헤세 행렬의 조건수가 {condition}입니다.</translation>
    </message>
    <message>
        <source>Column “{name}” has no finite number in row {row}.</source>
        <translation>“{name}” 열의 {row}행이 유한한 수가 아닙니다.</translation>
    </message>
    <message>
        <source>Column “{name}” has {count:,} different texts, and a feature can have at most {limit}. Leave it out, or group its texts.</source>
        <translation>“{name}” 열에는 서로 다른 텍스트가 {count:,}개 있는데, 특성 하나에는 {limit}개까지만 쓸 수 있습니다. 이 열을 빼거나 텍스트를 묶으세요.</translation>
    </message>
    <message>
        <source>Column “{name}” has {count} values, but “{first}” has {expected}.</source>
        <translation>“{name}” 열의 값은 {count}개인데 “{first}” 열은 {expected}개입니다.</translation>
    </message>
    <message>
        <source>Column “{name}” holds text such as “{word}”, not numbers.</source>
        <translation>“{name}” 열에는 숫자가 아니라 “{word}” 같은 텍스트가 있습니다.</translation>
    </message>
    <message>
        <source>Column “{name}” holds text, so its cells must count its levels from 0.</source>
        <translation>“{name}” 열은 텍스트 열이므로, 셀에는 0부터 센 수준 번호가 들어가야 합니다.</translation>
    </message>
    <message>
        <source>Column “{name}” is empty.</source>
        <translation>“{name}” 열이 비어 있습니다.</translation>
    </message>
    <message>
        <source>Column “{name}” must be a list of numbers.</source>
        <translation>“{name}” 열은 숫자의 목록이어야 합니다.</translation>
    </message>
    <message>
        <source>Columns left out: {names}.</source>
        <translation>제외한 열: {names}.</translation>
    </message>
    <message>
        <source>Columns&apos; κ = {kappa}</source>
        <translation>열의 κ = {kappa}</translation>
    </message>
    <message>
        <source>Columns&apos; κ = {kappa}, Hessian&apos;s κ² = {squared}</source>
        <translation>열의 κ = {kappa}, 헤세 행렬의 κ² = {squared}</translation>
    </message>
    <message>
        <source>Columns…</source>
        <translation>열 선택…</translation>
    </message>
    <message>
        <source>Compare from 1 to {most} values of κ.</source>
        <translation>비교할 κ는 1개부터 {most}개까지입니다.</translation>
    </message>
    <message>
        <source>Compare with full batch</source>
        <translation>전체 배치와 비교</translation>
    </message>
    <message>
        <source>Compare your update with the optimizer&apos;s equations, and check its settings.</source>
        <translation>갱신식을 최적화 방법의 수식과 비교하고 설정값을 확인하세요.</translation>
    </message>
    <message>
        <source>Compare κ</source>
        <translation>κ 비교</translation>
    </message>
    <message>
        <source>Condition number κ</source>
        <translation>조건수 κ</translation>
    </message>
    <message>
        <source>Conditioning</source>
        <translation>조건수</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>혼동 행렬</translation>
    </message>
    <message>
        <source>Conjugate gradients</source>
        <translation>켤레기울기법</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>일정</translation>
    </message>
    <message>
        <source>Constraints</source>
        <translation>제약 조건</translation>
    </message>
    <message>
        <source>Constraints take at most {most} variables.</source>
        <translation>제약 조건은 변수 {most}개까지만 다룹니다.</translation>
    </message>
    <message>
        <source>Constraints, parted by “;”: x^2 + y^2 &lt;= 1; 0 &lt;= x &lt;= 1; x + y = 2.</source>
        <translation>제약 조건을 “;”로 구분해 입력하세요: x^2 + y^2 &lt;= 1; 0 &lt;= x &lt;= 1; x + y = 2.</translation>
    </message>
    <message>
        <source>Contours</source>
        <translation>등고선</translation>
    </message>
    <message>
        <source>Contours and bands are drawn from a sample of {count} rows. Descent uses all.</source>
        <translation>등고선과 띠는 {count}개 행의 표본으로 그립니다. 경사하강법은 모든 행을 씁니다.</translation>
    </message>
    <message>
        <source>Controls</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>Convergence factor ρ</source>
        <translation>수렴 계수 ρ</translation>
    </message>
    <message>
        <source>Coordinate descent</source>
        <translation>좌표 하강법</translation>
    </message>
    <message>
        <source>Coordinates</source>
        <translation>좌표</translation>
    </message>
    <message>
        <source>Copied the picture</source>
        <translation>그림을 복사했습니다</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>복사</translation>
    </message>
    <message>
        <source>Copy all steps</source>
        <translation>모든 스텝 복사</translation>
    </message>
    <message>
        <source>Copy the &amp;picture</source>
        <translation>그림 복사(&amp;P)</translation>
    </message>
    <message>
        <source>Copy the details</source>
        <translation>자세한 내용 복사</translation>
    </message>
    <message>
        <source>Copying the picture…</source>
        <translation>그림 복사 중…</translation>
    </message>
    <message>
        <source>Correct the cell or, if that row names the columns, set the header.</source>
        <translation>셀을 고치거나, 그 행이 열 이름이라면 머리글을 지정하세요.</translation>
    </message>
    <message>
        <source>Correct the cell, empty it, or choose other columns.</source>
        <translation>셀을 고치거나 비우세요. 다른 열을 골라도 됩니다.</translation>
    </message>
    <message>
        <source>Correct the cell, or set the decimal mark.</source>
        <translation>셀을 고치거나 소수점을 지정하세요.</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>코사인</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>비용</translation>
    </message>
    <message>
        <source>Count this lab&apos;s table and batch size, instead of a data set that you describe.</source>
        <translation>직접 입력한 데이터 크기 대신 이 실험실의 표와 배치 크기로 계산합니다.</translation>
    </message>
    <message>
        <source>Cures to try: {cures}.</source>
        <translation>해 볼 만한 방법: {cures}.</translation>
    </message>
    <message>
        <source>Current step ({step})</source>
        <translation>현재 스텝({step})</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>곡선</translation>
    </message>
    <message>
        <source>Cyrillic (Windows-1251)</source>
        <translation>키릴 문자(Windows-1251)</translation>
    </message>
    <message>
        <source>Damped Newton</source>
        <translation>감쇠 뉴턴법</translation>
    </message>
    <message>
        <source>Damping η</source>
        <translation>감쇠 η</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>어둡게</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>데이터</translation>
    </message>
    <message>
        <source>Data across</source>
        <translation>데이터 가로축</translation>
    </message>
    <message>
        <source>Data and loss</source>
        <translation>데이터와 손실</translation>
    </message>
    <message>
        <source>Data and model</source>
        <translation>데이터와 모델</translation>
    </message>
    <message>
        <source>Data up</source>
        <translation>데이터 세로축</translation>
    </message>
    <message>
        <source>Dead ReLUs</source>
        <translation>죽은 ReLU</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>소수점</translation>
    </message>
    <message>
        <source>Decimal mark: {mark}.</source>
        <translation>소수점: {mark}.</translation>
    </message>
    <message>
        <source>Degree</source>
        <translation>차수</translation>
    </message>
    <message>
        <source>Degree {degree} would make more. Lower it.</source>
        <translation>차수가 {degree}이면 그보다 많아집니다. 차수를 낮추세요.</translation>
    </message>
    <message>
        <source>Degrees above the horizon. At 90 you look straight down.</source>
        <translation>수평선 위로의 각도입니다. 90이면 바로 위에서 내려다봅니다.</translation>
    </message>
    <message>
        <source>Degrees round the vertical axis. At 0, x runs to the right.</source>
        <translation>수직축 둘레의 각도입니다. 0이면 x축이 오른쪽을 향합니다.</translation>
    </message>
    <message>
        <source>Delete this row</source>
        <translation>이 행 삭제</translation>
    </message>
    <message>
        <source>Delta</source>
        <translation>델타</translation>
    </message>
    <message>
        <source>Descend on rescaled columns. Coefficients are still given in the data&apos;s units.</source>
        <translation>스케일을 맞춘 열에서 하강합니다. 계수는 데이터의 원래 단위로 표시합니다.</translation>
    </message>
    <message>
        <source>Descent finds the nearest valley, which need not be the deepest. Drag the start across the hump.</source>
        <translation>경사하강법은 가장 가까운 골짜기를 찾을 뿐, 그곳이 가장 깊다는 보장은 없습니다. 시작점을 봉우리 너머로 끌어 보세요.</translation>
    </message>
    <message>
        <source>Descent learns the shape first and the noise later. Stop where the validation loss is least.</source>
        <translation>경사하강법은 모양을 먼저, 잡음을 나중에 배웁니다. 검증 손실이 가장 작은 곳에서 멈춰 보세요.</translation>
    </message>
    <message>
        <source>Did you mean {name}?</source>
        <translation>혹시 {name}인가요?</translation>
    </message>
    <message>
        <source>Diverged after {steps}.</source>
        <translation>{steps} 만에 발산했습니다.</translation>
    </message>
    <message>
        <source>Diverged: each step lands farther from the answer.</source>
        <translation>발산: 스텝마다 해에서 더 멀어집니다.</translation>
    </message>
    <message>
        <source>Diverged: f fell without end, and overflowed after {steps}.</source>
        <translation>발산: f가 끝없이 작아져 {steps} 뒤 오버플로가 일어났습니다.</translation>
    </message>
    <message>
        <source>Diverged: f rose without end, and overflowed after {steps}.</source>
        <translation>발산: f가 끝없이 커져 {steps} 뒤 오버플로가 일어났습니다.</translation>
    </message>
    <message>
        <source>Diverged: the numbers overflow at step {step}.</source>
        <translation>발산: 스텝 {step}에서 오버플로가 일어났습니다.</translation>
    </message>
    <message>
        <source>Divergence</source>
        <translation>발산</translation>
    </message>
    <message>
        <source>Diverging: each swing is wider than the last.</source>
        <translation>발산 중: 진폭이 점점 커집니다.</translation>
    </message>
    <message>
        <source>Diverging: the distance has grown {ratio}-fold.</source>
        <translation>발산 중: 거리가 {ratio}배로 늘었습니다.</translation>
    </message>
    <message>
        <source>Diverging: the steps keep growing.</source>
        <translation>발산 중: 보폭이 계속 커집니다.</translation>
    </message>
    <message>
        <source>Dividing by the size drawn falls short, however often you draw. Try Bernoulli.</source>
        <translation>뽑힌 수로 나누면 아무리 많이 뽑아도 못 미칩니다. 베르누이와 비교해 보세요.</translation>
    </message>
    <message>
        <source>Double well</source>
        <translation>두 골짜기</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>끌기</translation>
    </message>
    <message>
        <source>Drag a page to another place.</source>
        <translation>페이지를 끌어 순서를 바꿉니다.</translation>
    </message>
    <message>
        <source>Drag a point, or click it to flip its class. Double-click adds a point; right-click deletes one.</source>
        <translation>점을 끌어 옮기거나, 클릭해 클래스를 바꿔 보세요. 더블클릭하면 점이 추가되고, 오른쪽 클릭하면 삭제됩니다.</translation>
    </message>
    <message>
        <source>Drag text, or either end of an arrow, on the picture.</source>
        <translation>그림 위에서 텍스트나 화살표의 양 끝을 끌어 옮기세요.</translation>
    </message>
    <message>
        <source>Drag the held point. Draw more, and the mean closes on the full gradient.</source>
        <translation>고정한 점을 끌어 보세요. 많이 뽑을수록 평균이 전체 그래디언트에 다가갑니다.</translation>
    </message>
    <message>
        <source>Drag the picture to turn it, or press {key} and an arrow. Scroll, + and − zoom.</source>
        <translation>그림을 끌거나 {key} 키와 화살표 키를 눌러 돌립니다. 휠, +, −로 확대하고 축소합니다.</translation>
    </message>
    <message>
        <source>Drag the start or a point. Double-click adds a point; right-click deletes one.</source>
        <translation>시작점이나 점을 끌어 보세요. 두 번 클릭하면 점을 추가하고, 오른쪽 클릭하면 지웁니다.</translation>
    </message>
    <message>
        <source>Drag the start, or press Space to play. Every step leaves its contour at a right angle.</source>
        <translation>시작점을 끌거나 스페이스 바로 재생해 보세요. 모든 스텝은 등고선에 수직으로 출발합니다.</translation>
    </message>
    <message>
        <source>Drag to walk round the hills, and click to start somewhere else. Momentum overshoots and swings back.</source>
        <translation>끌어서 언덕을 둘러보고, 클릭해서 시작점을 바꿔 보세요. 모멘텀은 지나쳤다가 되돌아옵니다.</translation>
    </message>
    <message>
        <source>Drag η to the lowest point of ρ(η), where the two factors balance.</source>
        <translation>두 배율이 균형을 이루는 ρ(η)의 가장 낮은 곳으로 η를 끌어 보세요.</translation>
    </message>
    <message>
        <source>Draw at most {limit:,} rows at once: lower count or k.</source>
        <translation>한 번에 {limit:,}개 행까지만 뽑을 수 있습니다. count나 k를 줄이세요.</translation>
    </message>
    <message>
        <source>Draw the penalty apart</source>
        <translation>벌점을 따로 그리기</translation>
    </message>
    <message>
        <source>Drawing ended with status {status}.</source>
        <translation>그리기가 종료되었습니다. 종료 상태: {status}</translation>
    </message>
    <message>
        <source>Drop the answer&apos;s scene</source>
        <translation>답의 장면 빼기</translation>
    </message>
    <message>
        <source>Dropped rows</source>
        <translation>제외한 행</translation>
    </message>
    <message>
        <source>Each axis&apos;s own rate</source>
        <translation>축별 학습률</translation>
    </message>
    <message>
        <source>Each class has a score of its own, and the highest wins. Softmax turns the scores into probabilities.</source>
        <translation>클래스마다 점수가 있고, 가장 높은 클래스가 선택됩니다. 소프트맥스는 점수를 확률로 바꿉니다.</translation>
    </message>
    <message>
        <source>Each coordinate x has its slope g, the rate lr and the step number t. A name that you set starts at 0 and is remembered; any other becomes a slider.</source>
        <translation>각 좌표 x에는 기울기 g, 학습률 lr, 스텝 번호 t가 주어집니다. 값을 대입한 이름은 0에서 시작해 기억되고, 그 밖의 이름은 슬라이더가 됩니다.</translation>
    </message>
    <message>
        <source>Each direction&apos;s factor 1 − ησ²</source>
        <translation>방향별 배율 1 − ησ²</translation>
    </message>
    <message>
        <source>Each draw has its own loss, and the step goes down that one.</source>
        <translation>뽑은 배치마다 손실이 다르고, 스텝은 그 손실을 따라 내려갑니다.</translation>
    </message>
    <message>
        <source>Each neuron adds one soft step, and the steps sum to the curve. Add or remove a neuron.</source>
        <translation>뉴런마다 부드러운 계단을 하나씩 더하고, 그 합이 곡선이 됩니다. 뉴런을 더하거나 빼 보세요.</translation>
    </message>
    <message>
        <source>Each row flips its own coin, so now and then none is drawn.</source>
        <translation>행마다 동전을 던지므로 가끔 아무 행도 뽑히지 않습니다.</translation>
    </message>
    <message>
        <source>Each row on its own with probability k/N. The sum is divided by k.</source>
        <translation>각 행을 독립적으로 확률 k/N로 뽑습니다. 합은 k로 나눕니다.</translation>
    </message>
    <message>
        <source>Each slice on the right holds one variable still. Its slope is a partial derivative.</source>
        <translation>오른쪽의 각 단면은 변수 하나를 고정한 것입니다. 그 기울기가 편미분계수입니다.</translation>
    </message>
    <message>
        <source>Each start has the colour of the minimum that it reaches. Raise the rate, and the sharpest minima are lost first.</source>
        <translation>각 시작점의 색은 도달하는 극소점을 나타냅니다. 학습률을 높이면 가장 뾰족한 극소점부터 놓칩니다.</translation>
    </message>
    <message>
        <source>Each step crosses the minimum. Slide the rate past the limit, and it lands higher each time.</source>
        <translation>스텝마다 최소점을 넘어갑니다. 학습률을 한계 너머로 올리면 매번 더 높은 곳에 닿습니다.</translation>
    </message>
    <message>
        <source>Each step ends where its line touches a contour, so the next one turns at a right angle.</source>
        <translation>각 스텝은 직선이 등고선에 접하는 곳에서 끝나므로, 다음 스텝은 직각으로 꺾입니다.</translation>
    </message>
    <message>
        <source>Each step halves its trial until it gains enough. Step on to see the next search.</source>
        <translation>스텝마다 충분히 줄어들 때까지 시험 보폭을 반으로 줄입니다. 다음 스텝의 탐색도 살펴보세요.</translation>
    </message>
    <message>
        <source>Each step has its own η, and the factors multiply up.</source>
        <translation>스텝마다 η가 다르고, 그 배율들이 곱해집니다.</translation>
    </message>
    <message>
        <source>Each step heads for the best corner of the linear model. The gap bounds how far f is above its minimum. Press the space bar.</source>
        <translation>각 스텝은 선형 모델에서 가장 좋은 꼭짓점을 향합니다. 간격은 f가 최솟값보다 얼마나 높은지의 상한입니다. 스페이스 바를 눌러 보세요.</translation>
    </message>
    <message>
        <source>Each step is the rate times the slope, so steps shrink as the curve flattens.</source>
        <translation>보폭은 학습률과 기울기의 곱이므로, 곡선이 평평해질수록 줄어듭니다.</translation>
    </message>
    <message>
        <source>Each step jumps to the centre of the local quadratic. Start near (0, 0) to find a maximum.</source>
        <translation>스텝마다 이차 근사의 중심으로 건너뜁니다. (0, 0) 근처에서 시작하면 극대점을 찾습니다.</translation>
    </message>
    <message>
        <source>Each step stays inside its circle, which grows or shrinks by how well the quadratic predicted.</source>
        <translation>각 스텝은 원 안에 머뭅니다. 원은 이차 근사가 얼마나 잘 맞았는지에 따라 커지거나 작아집니다.</translation>
    </message>
    <message>
        <source>Each step that leaves the disc falls back onto it. Raise r, and the minimum slides out until its multiplier λ is 0.</source>
        <translation>원판을 벗어난 스텝은 원판 위로 되돌아옵니다. r 값을 키우면 최소점이 바깥으로 미끄러지다가 승수 λ가 0이 됩니다.</translation>
    </message>
    <message>
        <source>Each σ</source>
        <translation>σ별</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>앞으로</translation>
    </message>
    <message>
        <source>Early stopping</source>
        <translation>조기 종료</translation>
    </message>
    <message>
        <source>Early stopping needs rows to judge by: set validation above 0.</source>
        <translation>조기 종료에는 평가할 행이 필요합니다. 검증 비율을 0보다 크게 하세요.</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>연결선</translation>
    </message>
    <message>
        <source>Edit a lesson that is in a file.</source>
        <translation>파일에 있는 수업을 편집합니다.</translation>
    </message>
    <message>
        <source>Edit and follow {name}.</source>
        <translation>{name} 주자를 편집하고 따라갑니다.</translation>
    </message>
    <message>
        <source>Edit the equations</source>
        <translation>수식 편집</translation>
    </message>
    <message>
        <source>Eight features, three in use</source>
        <translation>특성 여덟 개 중 셋만 유효</translation>
    </message>
    <message>
        <source>Empty batches</source>
        <translation>빈 배치</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>인코딩</translation>
    </message>
    <message>
        <source>Encoding: {name}.</source>
        <translation>인코딩: {name}.</translation>
    </message>
    <message>
        <source>End at the step with the least validation loss.</source>
        <translation>검증 손실이 가장 작은 스텝에서 끝냅니다.</translation>
    </message>
    <message>
        <source>Enlarges text and lines, unless there is a font size.</source>
        <translation>글꼴 크기를 정하지 않았을 때 글자와 선을 키웁니다.</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>에포크</translation>
    </message>
    <message>
        <source>Equal axis scales</source>
        <translation>축 비율 같게</translation>
    </message>
    <message>
        <source>Equations</source>
        <translation>수식</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>오차</translation>
    </message>
    <message>
        <source>Every estimate is exact.</source>
        <translation>모든 추정값이 정확합니다.</translation>
    </message>
    <message>
        <source>Every row of “{name}” is in the class “{label}”. Classifying needs two or more.</source>
        <translation>“{name}” 열의 모든 행이 “{label}” 클래스입니다. 분류에는 클래스가 둘 이상 필요합니다.</translation>
    </message>
    <message>
        <source>Every run overflows, or ends at exactly the least loss.</source>
        <translation>모든 실행이 오버플로하거나 정확히 최소 손실에서 끝납니다.</translation>
    </message>
    <message>
        <source>Everything</source>
        <translation>전체</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>정확</translation>
    </message>
    <message>
        <source>Exact line search</source>
        <translation>정확한 직선 탐색</translation>
    </message>
    <message>
        <source>Exactly 0: {zeros} of {count}</source>
        <translation>정확히 0: {count}개 중 {zeros}개</translation>
    </message>
    <message>
        <source>Example: {title}</source>
        <translation>예제: {title}</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>예제</translation>
    </message>
    <message>
        <source>Expected real numbers, in rows of equal length.</source>
        <translation>길이가 같은 행에 담긴 실수가 필요합니다.</translation>
    </message>
    <message>
        <source>Exploding gradients</source>
        <translation>기울기 폭발</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>내보내기</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>내보내기…</translation>
    </message>
    <message>
        <source>F at μ = {mu}</source>
        <translation>μ = {mu}일 때의 F</translation>
    </message>
    <message>
        <source>Factor ρ at the full η</source>
        <translation>최대 η의 수렴 계수 ρ</translation>
    </message>
    <message>
        <source>Factorials are not supported.</source>
        <translation>계승은 지원하지 않습니다.</translation>
    </message>
    <message>
        <source>Fade the other runs, so that this one stands out.</source>
        <translation>다른 실행을 흐리게 해서 이 실행을 돋보이게 합니다.</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>빠르게</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>특성</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>그림</translation>
    </message>
    <message>
        <source>Final L</source>
        <translation>최종 L</translation>
    </message>
    <message>
        <source>Final f</source>
        <translation>최종 f</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>마치기</translation>
    </message>
    <message>
        <source>First radius Δ</source>
        <translation>처음 반지름 Δ</translation>
    </message>
    <message>
        <source>First row</source>
        <translation>첫 행</translation>
    </message>
    <message>
        <source>First rows</source>
        <translation>처음 몇 행</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>적합하기</translation>
    </message>
    <message>
        <source>Fit a network with this many neurons in each hidden layer.</source>
        <translation>은닉층마다 이만큼의 뉴런이 있는 신경망을 적합합니다.</translation>
    </message>
    <message>
        <source>Fit the target from these features.</source>
        <translation>이 특성들로 목푯값을 적합합니다.</translation>
    </message>
    <message>
        <source>Fitted in {steps}: the loss is {loss}.</source>
        <translation>{steps} 만에 적합했습니다. 손실은 {loss}입니다.</translation>
    </message>
    <message>
        <source>Fitting a wave is not convex: the start decides which minimum descent finds. Drag it towards b = 1.5.</source>
        <translation>파동의 적합은 볼록하지 않아 시작점에 따라 도달하는 극소점이 다릅니다. b = 1.5 쪽으로 끌어 보세요.</translation>
    </message>
    <message>
        <source>Flat, but no minimum</source>
        <translation>평평하지만 극소점은 아님</translation>
    </message>
    <message>
        <source>Follow the run</source>
        <translation>실행 따라가기</translation>
    </message>
    <message>
        <source>Follows only the sign of its momentum, so every axis moves equally fast.</source>
        <translation>모멘텀의 부호만 따르므로 모든 축이 같은 속도로 움직입니다.</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>글꼴 크기</translation>
    </message>
    <message>
        <source>For Euler&apos;s number, write exp(1).</source>
        <translation>자연상수는 exp(1)로 쓰세요.</translation>
    </message>
    <message>
        <source>For a remainder, write mod(x, 2).</source>
        <translation>나머지는 mod(x, 2)처럼 쓰세요.</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>형식</translation>
    </message>
    <message>
        <source>Forward pass</source>
        <translation>순전파</translation>
    </message>
    <message>
        <source>Four equally deep minima. The start decides which one is found.</source>
        <translation>깊이가 같은 극소점이 넷입니다. 어디에 도달할지는 시작점이 정합니다.</translation>
    </message>
    <message>
        <source>Four rows</source>
        <translation>네 개의 행</translation>
    </message>
    <message>
        <source>Four rows at a time</source>
        <translation>한 번에 네 행씩</translation>
    </message>
    <message>
        <source>Four ways to honour a constraint</source>
        <translation>제약을 지키는 네 가지 방법</translation>
    </message>
    <message>
        <source>Frame rate</source>
        <translation>프레임 속도</translation>
    </message>
    <message>
        <source>Frames a second.</source>
        <translation>초당 프레임 수입니다.</translation>
    </message>
    <message>
        <source>Frank–Wolfe</source>
        <translation>프랭크–울프</translation>
    </message>
    <message>
        <source>Frank–Wolfe closes the gap slowly, about as 1/t.</source>
        <translation>프랭크–울프의 간격은 대략 1/t의 빠르기로 천천히 줄어듭니다.</translation>
    </message>
    <message>
        <source>Frank–Wolfe needs a bounded region, and this one is unbounded. Add bounds, or choose projection.</source>
        <translation>프랭크–울프에는 유계인 영역이 필요한데, 이 영역은 유계가 아닙니다. 경계를 추가하거나 사영을 고르세요.</translation>
    </message>
    <message>
        <source>Frank–Wolfe needs a convex region, and this one is not. Choose projection.</source>
        <translation>프랭크–울프에는 볼록한 영역이 필요한데, 이 영역은 볼록하지 않습니다. 사영을 고르세요.</translation>
    </message>
    <message>
        <source>Frank–Wolfe takes its own steps, so it cannot use {name}.</source>
        <translation>프랭크–울프는 자체 스텝을 쓰므로 다른 방법({name})과 함께 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>Frank–Wolfe&apos;s corners</source>
        <translation>프랭크–울프의 꼭짓점</translation>
    </message>
    <message>
        <source>From too stiff to wild</source>
        <translation>뻣뻣함에서 요동까지</translation>
    </message>
    <message>
        <source>Full HD</source>
        <translation>풀 HD</translation>
    </message>
    <message>
        <source>Full batch sticks on the lower peak. Noise carries some runs over to the higher.</source>
        <translation>전체 배치는 낮은 봉우리에 머뭅니다. 잡음은 일부 실행을 높은 봉우리로 넘겨 줍니다.</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>함수</translation>
    </message>
    <message>
        <source>Further steps barely bring it nearer. Try another start.</source>
        <translation>스텝을 더 진행해도 거의 가까워지지 않습니다. 다른 시작점을 써 보세요.</translation>
    </message>
    <message>
        <source>GIF and MP4 cannot be transparent. Numbered PNG frames can.</source>
        <translation>GIF와 MP4는 투명하게 만들 수 없습니다. 연속 PNG 프레임은 가능합니다.</translation>
    </message>
    <message>
        <source>GIF animation</source>
        <translation>GIF 애니메이션</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>GPU memory (GB)</source>
        <translation>GPU 메모리(GB)</translation>
    </message>
    <message>
        <source>GPU memory, {size}</source>
        <translation>GPU 메모리, {size}</translation>
    </message>
    <message>
        <source>Gaps in the data keep some of your edits out of this fit, so the file will not have them. Save it anyway?</source>
        <translation>데이터의 빈칸 때문에 고친 내용 일부가 지금의 적합에서 빠져 있어 파일에 저장되지 않습니다. 그래도 저장할까요?</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>준비 중…</translation>
    </message>
    <message>
        <source>Getting ready… The very first start takes a few seconds.</source>
        <translation>준비 중… 처음 시작할 때에는 몇 초 걸립니다.</translation>
    </message>
    <message>
        <source>Give each term a coefficient, as in a x + b.</source>
        <translation>a x + b처럼 각 항에 계수를 붙이세요.</translation>
    </message>
    <message>
        <source>Give every runner its best rate, by the same sweep, so that the race is fair.</source>
        <translation>공정한 경주가 되도록 모든 주자의 최적 학습률을 같은 탐색으로 찾습니다.</translation>
    </message>
    <message>
        <source>Give the name of a file to write, such as figure.pdf.</source>
        <translation>figure.pdf처럼 저장할 파일의 이름을 지정하세요.</translation>
    </message>
    <message>
        <source>Go to any page of this lesson.</source>
        <translation>이 수업의 원하는 페이지로 갑니다.</translation>
    </message>
    <message>
        <source>Go to the end</source>
        <translation>끝으로</translation>
    </message>
    <message>
        <source>Go to the next page. Page Down shows the answer first.</source>
        <translation>다음 페이지로 갑니다. Page Down은 답을 먼저 보여 줍니다.</translation>
    </message>
    <message>
        <source>Go to the page before.</source>
        <translation>이전 페이지로 갑니다.</translation>
    </message>
    <message>
        <source>Go to the start</source>
        <translation>처음으로</translation>
    </message>
    <message>
        <source>Goes straight downhill to the bottom of the line, so it turns at right angles.</source>
        <translation>직선 위의 가장 낮은 곳까지 곧장 내려가므로 직각으로 꺾입니다.</translation>
    </message>
    <message>
        <source>Goes straight downhill, shrinking a trial step until it gains enough.</source>
        <translation>곧장 내려가되, 충분히 줄어들 때까지 시험 보폭을 줄입니다.</translation>
    </message>
    <message>
        <source>Goes straight downhill, to where it has gained enough and the slope has eased.</source>
        <translation>충분히 줄어들고 경사가 완만해지는 곳까지 곧장 내려갑니다.</translation>
    </message>
    <message>
        <source>Gradient ascent</source>
        <translation>경사상승법</translation>
    </message>
    <message>
        <source>Gradient descent</source>
        <translation>경사하강법</translation>
    </message>
    <message>
        <source>Gradient evaluations. Nelder–Mead needs none, so its count is of f alone.</source>
        <translation>그래디언트를 계산한 횟수입니다. 넬더–미드는 그래디언트를 쓰지 않으므로 f의 계산 횟수입니다.</translation>
    </message>
    <message>
        <source>Gradient flow</source>
        <translation>경사 흐름</translation>
    </message>
    <message>
        <source>Gradient noise σ</source>
        <translation>기울기 잡음 σ</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>그래디언트</translation>
    </message>
    <message>
        <source>Guard ε</source>
        <translation>안정화 ε</translation>
    </message>
    <message>
        <source>Half the mean squared error</source>
        <translation>평균제곱오차의 절반</translation>
    </message>
    <message>
        <source>Half the sum of squares</source>
        <translation>제곱합의 절반</translation>
    </message>
    <message>
        <source>Hand out</source>
        <translation>배포</translation>
    </message>
    <message>
        <source>Hand out…</source>
        <translation>배포…</translation>
    </message>
    <message>
        <source>Handling</source>
        <translation>제약 처리</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>머리글</translation>
    </message>
    <message>
        <source>Heads for the corner that is best for f&apos;s tangent plane. It needs no rate.</source>
        <translation>f의 접평면에서 가장 좋은 꼭짓점을 향합니다. 학습률이 필요 없습니다.</translation>
    </message>
    <message>
        <source>Here {f} has no value, or is too large to draw.</source>
        <translation>여기서는 {f} 값이 없거나 너무 커서 그릴 수 없습니다.</translation>
    </message>
    <message>
        <source>Here ρ = {rho}; η* gives {best}.</source>
        <translation>지금은 ρ = {rho}이고, η*에서는 {best}입니다.</translation>
    </message>
    <message>
        <source>Hessian&apos;s condition κ²</source>
        <translation>헤세 행렬의 조건수 κ²</translation>
    </message>
    <message>
        <source>Hessian&apos;s κ² = {squared} at the answer</source>
        <translation>해에서 헤세 행렬의 κ² = {squared}</translation>
    </message>
    <message>
        <source>Hidden layers</source>
        <translation>은닉층</translation>
    </message>
    <message>
        <source>Hidden runs</source>
        <translation>숨긴 실행</translation>
    </message>
    <message>
        <source>Hidden until the student asks for it.</source>
        <translation>학생이 요청할 때까지 숨깁니다.</translation>
    </message>
    <message>
        <source>Hidden while you predict.</source>
        <translation>예측하는 동안에는 숨깁니다.</translation>
    </message>
    <message>
        <source>Hide the way ahead and how the run ends, until it has been played.</source>
        <translation>재생하기 전까지 앞으로의 경로와 실행 결과를 숨깁니다.</translation>
    </message>
    <message>
        <source>Highlight this run</source>
        <translation>이 실행 강조</translation>
    </message>
    <message>
        <source>Hills in 3D</source>
        <translation>3D 언덕</translation>
    </message>
    <message>
        <source>Himmelblau</source>
        <translation>힘멜블라우</translation>
    </message>
    <message>
        <source>Hinge loss</source>
        <translation>힌지 손실</translation>
    </message>
    <message>
        <source>Hold out some rows to see whether that prevents overfitting.</source>
        <translation>과적합을 막는 효과가 있는지 보려면 일부 행을 검증용으로 떼어 두세요.</translation>
    </message>
    <message>
        <source>Hold the parameters wherever the run is at the current step.</source>
        <translation>현재 스텝에서 실행이 있는 곳에 매개변수를 고정합니다.</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>가로축</translation>
    </message>
    <message>
        <source>How a prediction&apos;s error is counted. One rate means something different for each.</source>
        <translation>예측의 오차를 세는 방법입니다. 같은 학습률도 손실마다 뜻이 다릅니다.</translation>
    </message>
    <message>
        <source>How each number is stored.</source>
        <translation>각 숫자를 저장하는 방식입니다.</translation>
    </message>
    <message>
        <source>How far the local quadratic is trusted at the start.</source>
        <translation>처음에 이차 근사를 믿는 거리입니다.</translation>
    </message>
    <message>
        <source>How hard each step pulls towards zero.</source>
        <translation>스텝마다 0 쪽으로 당기는 세기입니다.</translation>
    </message>
    <message>
        <source>How it ended.</source>
        <translation>실행이 어떻게 끝났는지 나타냅니다.</translation>
    </message>
    <message>
        <source>How long the average of gradients remembers.</source>
        <translation>그래디언트의 평균이 과거를 기억하는 정도입니다.</translation>
    </message>
    <message>
        <source>How long the average of squared gradients remembers.</source>
        <translation>그래디언트 제곱의 평균이 과거를 기억하는 정도입니다.</translation>
    </message>
    <message>
        <source>How long the second, slower average remembers.</source>
        <translation>더 느린 두 번째 평균이 과거를 기억하는 정도입니다.</translation>
    </message>
    <message>
        <source>How long the two running averages remember.</source>
        <translation>두 이동평균이 과거를 기억하는 정도입니다.</translation>
    </message>
    <message>
        <source>How many batches to draw at the held point.</source>
        <translation>고정한 점에서 뽑을 배치의 수입니다.</translation>
    </message>
    <message>
        <source>How many of those samples one step reads, k.</source>
        <translation>한 스텝에서 읽는 샘플의 수 k입니다.</translation>
    </message>
    <message>
        <source>How many points lie far off the line.</source>
        <translation>직선에서 멀리 떨어진 점의 수입니다.</translation>
    </message>
    <message>
        <source>How many points to make.</source>
        <translation>만들 점의 수입니다.</translation>
    </message>
    <message>
        <source>How many rows a step reads, k.</source>
        <translation>한 스텝에서 읽는 행의 수 k입니다.</translation>
    </message>
    <message>
        <source>How many runs to make. They differ only in the batches that they draw.</source>
        <translation>실행할 횟수입니다. 실행마다 뽑는 배치만 다릅니다.</translation>
    </message>
    <message>
        <source>How many samples there are in all.</source>
        <translation>전체 샘플의 수입니다.</translation>
    </message>
    <message>
        <source>How many steps the run takes.</source>
        <translation>실행할 스텝의 수입니다.</translation>
    </message>
    <message>
        <source>How many times over it read the table.</source>
        <translation>표 전체를 몇 번 읽었는지 나타냅니다.</translation>
    </message>
    <message>
        <source>How much the picture is enlarged.</source>
        <translation>그림을 확대하는 정도입니다.</translation>
    </message>
    <message>
        <source>How often the first row was drawn</source>
        <translation>첫 행이 뽑힌 비율</translation>
    </message>
    <message>
        <source>How the optimizer line-search decides how far to go.</source>
        <translation>line-search가 보폭을 정하는 방식입니다.</translation>
    </message>
    <message>
        <source>How the rate changes between the first step and the step limit.</source>
        <translation>첫 스텝부터 스텝 한도까지 학습률이 변하는 방식입니다.</translation>
    </message>
    <message>
        <source>How the rows of a batch are drawn.</source>
        <translation>배치의 행을 뽑는 방법입니다.</translation>
    </message>
    <message>
        <source>How the run honours the constraints.</source>
        <translation>제약 조건을 지키는 방법입니다.</translation>
    </message>
    <message>
        <source>How η changes between the first step and the last.</source>
        <translation>첫 스텝부터 마지막 스텝까지 η가 변하는 방식입니다.</translation>
    </message>
    <message>
        <source>Huber loss</source>
        <translation>후버 손실</translation>
    </message>
    <message>
        <source>Huber&apos;s loss resists outliers</source>
        <translation>이상치에 강한 후버 손실</translation>
    </message>
    <message>
        <source>In 3D</source>
        <translation>3D로 보기</translation>
    </message>
    <message>
        <source>In a round bowl the gradient points at the solution. Now slide κ up.</source>
        <translation>둥근 그릇에서는 그래디언트가 해와 일직선을 이룹니다. 이제 κ를 높여 보세요.</translation>
    </message>
    <message>
        <source>In full: {point}</source>
        <translation>전체 값: {point}</translation>
    </message>
    <message>
        <source>In layer {layer}, {share:.0%} of the neurons are dead: they give 0 on every row.</source>
        <translation>{layer}번째 층의 뉴런 중 {share:.0%} 정도가 죽어서, 모든 행에서 0을 냅니다.</translation>
    </message>
    <message>
        <source>In points, on paper. Margins shrink to suit, so that the plot gets most of the page.</source>
        <translation>종이 위의 포인트 단위입니다. 여백이 그에 맞게 줄어 그래프가 지면의 대부분을 차지합니다.</translation>
    </message>
    <message>
        <source>In row {row} the fitted model has no value, or one too large to compute.</source>
        <translation>{row}행에서는 적합한 모델의 값이 없거나 너무 커서 계산할 수 없습니다.</translation>
    </message>
    <message>
        <source>In row {row} the model has no value, or meets a number larger than 1e100.</source>
        <translation>{row}행에서 모델의 값이 없거나 1e100보다 큰 수가 나옵니다.</translation>
    </message>
    <message>
        <source>In seconds. Left out, it suits the number of steps.</source>
        <translation>초 단위입니다. 비워 두면 스텝 수에 맞춥니다.</translation>
    </message>
    <message>
        <source>In the picture</source>
        <translation>그림에서</translation>
    </message>
    <message>
        <source>In this lab a runner reads every row, and has no batching.</source>
        <translation>이 실험실의 주자는 모든 행을 읽으므로 batching을 가질 수 없습니다.</translation>
    </message>
    <message>
        <source>In y, the solution is the origin and the singular directions are the axes.</source>
        <translation>y 좌표에서는 해가 원점이고 특이벡터 방향이 축입니다.</translation>
    </message>
    <message>
        <source>In {key}: {problem}</source>
        <translation>{key} 항목: {problem}</translation>
    </message>
    <message>
        <source>Include the answers</source>
        <translation>정답 포함</translation>
    </message>
    <message>
        <source>Initial scale</source>
        <translation>초기 크기</translation>
    </message>
    <message>
        <source>Insert a number</source>
        <translation>값 삽입</translation>
    </message>
    <message>
        <source>Intercept</source>
        <translation>절편</translation>
    </message>
    <message>
        <source>Is it unbiased?</source>
        <translation>불편추정량일까?</translation>
    </message>
    <message>
        <source>It differs from the true one by {term}.</source>
        <translation>참값과의 차이는 {term}입니다.</translation>
    </message>
    <message>
        <source>It differs slightly, just as a numerical gradient with h = {h} makes it.</source>
        <translation>약간의 차이는 h = {h}인 수치 그래디언트를 쓸 때와 같습니다.</translation>
    </message>
    <message>
        <source>It has format = {found}, from a newer gdviz. This one reads format {known}: please update.</source>
        <translation>더 새로운 gdviz에서 만든 파일입니다(format = {found}). 이 버전은 format {known}만 읽으므로 업데이트하세요.</translation>
    </message>
    <message>
        <source>It has not reached the answer in {steps} (standardised gap {gap}).</source>
        <translation>{steps} 동안 해에 도달하지 못했습니다(표준화한 차이 {gap}).</translation>
    </message>
    <message>
        <source>It is inside the region: no constraint is active.</source>
        <translation>영역의 내부에 있어 활성 제약이 없습니다.</translation>
    </message>
    <message>
        <source>It is not the optimum: the slope along the edge is {slope}, but the walls are too steep to follow it. Scale the constraints down, or choose projection.</source>
        <translation>최적점이 아닙니다. 경계를 따른 기울기는 {slope}이지만, 벽이 너무 가팔라서 따라갈 수 없습니다. 제약 조건의 배율을 줄이거나 사영을 고르세요.</translation>
    </message>
    <message>
        <source>It is {factor} times the true one.</source>
        <translation>참값의 {factor}배입니다.</translation>
    </message>
    <message>
        <source>It learns every noisy training point, while its loss on the hollow ones rises. Stop early, or add a penalty.</source>
        <translation>잡음 섞인 훈련 점을 모두 외우는 동안, 속이 빈 점에서의 손실은 올라갑니다. 일찍 멈추거나 벌점을 더해 보세요.</translation>
    </message>
    <message>
        <source>It needs more steps.</source>
        <translation>스텝이 더 필요합니다.</translation>
    </message>
    <message>
        <source>It swings wider at first, and then leaves plain descent far behind.</source>
        <translation>처음에는 더 크게 흔들리지만 곧 기본 경사하강법을 크게 앞섭니다.</translation>
    </message>
    <message>
        <source>Its curvature L is f&apos;s greatest in view. A step at the rate 1/L goes to its tip.</source>
        <translation>곡률 L은 보이는 범위에서 f의 가장 큰 곡률입니다. 학습률 1/L의 스텝은 그 꼭짓점으로 갑니다.</translation>
    </message>
    <message>
        <source>Its errors are not just noise: try more neurons or another seed.</source>
        <translation>오차가 잡음만은 아닙니다. 뉴런을 늘리거나 시드를 바꿔 보세요.</translation>
    </message>
    <message>
        <source>Its name in the legend.</source>
        <translation>범례에 표시할 이름입니다.</translation>
    </message>
    <message>
        <source>Its sign says which way f rises.</source>
        <translation>도함수의 부호는 f가 어느 쪽으로 증가하는지 알려 줍니다.</translation>
    </message>
    <message>
        <source>Its {name} is still {size}.</source>
        <translation>{name}: 아직 {size}입니다.</translation>
    </message>
    <message>
        <source>JSON numbers</source>
        <translation>JSON 수치</translation>
    </message>
    <message>
        <source>Japanese (Shift JIS)</source>
        <translation>일본어(Shift JIS)</translation>
    </message>
    <message>
        <source>Jumps to where the local quadratic is level, be that a minimum or not.</source>
        <translation>극소점이든 아니든 이차 근사가 수평인 곳으로 건너뜁니다.</translation>
    </message>
    <message>
        <source>Just beyond 2/σ₁², each swing is wider than the last.</source>
        <translation>2/σ₁²을 조금만 넘어도 진폭이 점점 커집니다.</translation>
    </message>
    <message>
        <source>Keeps part of its last step, so it gathers speed along a valley.</source>
        <translation>지난 스텝의 일부를 유지해 골짜기를 따라 속도가 붙습니다.</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>단축키</translation>
    </message>
    <message>
        <source>Korean (CP949)</source>
        <translation>한국어(CP949)</translation>
    </message>
    <message>
        <source>L-BFGS</source>
        <translation>L-BFGS</translation>
    </message>
    <message>
        <source>L1 makes exact zeros</source>
        <translation>정확한 0을 만드는 L1</translation>
    </message>
    <message>
        <source>L1 penalty</source>
        <translation>L1 벌점</translation>
    </message>
    <message>
        <source>L1 picks the features</source>
        <translation>특성을 고르는 L1</translation>
    </message>
    <message>
        <source>L2 penalty</source>
        <translation>L2 벌점</translation>
    </message>
    <message>
        <source>L2 shrinks the weights</source>
        <translation>가중치를 줄이는 L2</translation>
    </message>
    <message>
        <source>Label the figure</source>
        <translation>그림에 레이블 달기</translation>
    </message>
    <message>
        <source>Label the figure in the window, and then export it.</source>
        <translation>창에서 그림에 레이블을 단 다음 내보냅니다.</translation>
    </message>
    <message>
        <source>Labs</source>
        <translation>실험실</translation>
    </message>
    <message>
        <source>Landscape</source>
        <translation>손실 지형</translation>
    </message>
    <message>
        <source>Large first weights grow the signal in every layer, and the first step wrecks the network. Slide Initial scale down to 1.</source>
        <translation>초기 가중치가 크면 층마다 신호가 커져 첫 스텝이 신경망을 망가뜨립니다. 초기 크기를 1까지 내려 보세요.</translation>
    </message>
    <message>
        <source>Largest batch</source>
        <translation>최대 배치</translation>
    </message>
    <message>
        <source>Largest stable rate at the answer: {rate}</source>
        <translation>해에서 안정한 학습률의 한계: {rate}</translation>
    </message>
    <message>
        <source>Largest stable rate: {rate}</source>
        <translation>안정한 학습률의 한계: {rate}</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>뒤로</translation>
    </message>
    <message>
        <source>Layer {layer} of the start needs W of shape {weights} and b of shape {biases}, not {given_weights} and {given_biases}. W is (outputs, inputs).</source>
        <translation>시작값의 {layer}번째 층에는 {weights} 모양의 W와 {biases} 모양의 b가 필요합니다(입력한 모양: {given_weights}, {given_biases}). W의 모양은 (출력, 입력)입니다.</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>층</translation>
    </message>
    <message>
        <source>Learning the curvature</source>
        <translation>곡률 배우기</translation>
    </message>
    <message>
        <source>Learning two moons</source>
        <translation>초승달 두 개 배우기</translation>
    </message>
    <message>
        <source>Learns the curvature from its own steps, and so approaches Newton&apos;s speed.</source>
        <translation>지나온 스텝에서 곡률을 배워 뉴턴법의 속도에 다가갑니다.</translation>
    </message>
    <message>
        <source>Least gain c₁</source>
        <translation>최소 감소 c₁</translation>
    </message>
    <message>
        <source>Leave</source>
        <translation>나가기</translation>
    </message>
    <message>
        <source>Leave the lesson, and go back to your own work.</source>
        <translation>수업에서 나가 내 작업으로 돌아갑니다.</translation>
    </message>
    <message>
        <source>Leaving the region has a price, μ, that grows tenfold. Play it to see the ground steepen.</source>
        <translation>영역을 벗어나는 대가 μ가 열 배씩 커집니다. 재생하면 지형이 가팔라지는 모습이 보입니다.</translation>
    </message>
    <message>
        <source>Left, right, bottom and top, such as -2, 2, -1, 3.</source>
        <translation>왼쪽, 오른쪽, 아래, 위 순서입니다. 예: -2, 2, -1, 3</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>길이</translation>
    </message>
    <message>
        <source>Length of the residuals</source>
        <translation>잔차의 길이</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>수업</translation>
    </message>
    <message>
        <source>Lesson title</source>
        <translation>수업 제목</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>수업</translation>
    </message>
    <message>
        <source>Let a constant automatic rate decay where the loss has kinks.</source>
        <translation>손실에 꺾인 곳이 있으면 일정한 자동 학습률이 점점 줄어들게 합니다.</translation>
    </message>
    <message>
        <source>Let a quicker optimizer take over where plain descent cannot reach the optimum.</source>
        <translation>기본 경사하강법으로 최적점에 도달할 수 없으면 더 빠른 최적화 방법으로 바꿉니다.</translation>
    </message>
    <message>
        <source>Let the rate decay</source>
        <translation>학습률 줄여 가기</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>밝게</translation>
    </message>
    <message>
        <source>Lighten the penalty</source>
        <translation>벌점 줄이기</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>범위</translation>
    </message>
    <message>
        <source>Line search</source>
        <translation>직선 탐색</translation>
    </message>
    <message>
        <source>Line {line} has too few numbers: a point has {count}.</source>
        <translation>{line}번째 줄의 숫자가 모자랍니다. 점 하나에 {count}개가 필요합니다.</translation>
    </message>
    <message>
        <source>Lion</source>
        <translation>Lion</translation>
    </message>
    <message>
        <source>List the variables by name, as in f(x, y) =.</source>
        <translation>f(x, y) =처럼 변수의 이름을 나열하세요.</translation>
    </message>
    <message>
        <source>Log loss</source>
        <translation>로그 손실</translation>
    </message>
    <message>
        <source>Log loss or squared error</source>
        <translation>로그 손실과 제곱 오차</translation>
    </message>
    <message>
        <source>Log or squared</source>
        <translation>로그와 제곱</translation>
    </message>
    <message>
        <source>Logarithmic step axis</source>
        <translation>스텝 축을 로그 눈금으로</translation>
    </message>
    <message>
        <source>Look for the 2 that a square&apos;s derivative brings, or a ½ in the loss.</source>
        <translation>제곱을 미분할 때 나오는 2나 손실의 ½을 확인하세요.</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>반복</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>손실</translation>
    </message>
    <message>
        <source>Lower the rate, and the steps close onto the dashed flow.</source>
        <translation>학습률을 낮추면 스텝이 점선의 흐름에 가까워집니다.</translation>
    </message>
    <message>
        <source>MP4 video</source>
        <translation>MP4 동영상</translation>
    </message>
    <message>
        <source>Made-up house prices</source>
        <translation>가상의 집값</translation>
    </message>
    <message>
        <source>Main picture</source>
        <translation>주 그림</translation>
    </message>
    <message>
        <source>Main plot</source>
        <translation>주 그래프</translation>
    </message>
    <message>
        <source>Make a new page from the scene in the main window.</source>
        <translation>주 창의 장면으로 새 페이지를 만듭니다.</translation>
    </message>
    <message>
        <source>Make this rule your own, and change it.</source>
        <translation>이 규칙을 내 규칙으로 가져와 고칩니다.</translation>
    </message>
    <message>
        <source>Many runs</source>
        <translation>여러 번 실행</translation>
    </message>
    <message>
        <source>Many solutions</source>
        <translation>해가 여럿일 때</translation>
    </message>
    <message>
        <source>Maxima found</source>
        <translation>찾은 극대점</translation>
    </message>
    <message>
        <source>Mean absolute error</source>
        <translation>평균 절대 오차</translation>
    </message>
    <message>
        <source>Mean squared error</source>
        <translation>평균제곱오차</translation>
    </message>
    <message>
        <source>Measured with momentum</source>
        <translation>모멘텀의 측정값</translation>
    </message>
    <message>
        <source>Measured {ratio}</source>
        <translation>측정 {ratio}</translation>
    </message>
    <message>
        <source>Memory α</source>
        <translation>기억 α</translation>
    </message>
    <message>
        <source>Memory β₂</source>
        <translation>기억 β₂</translation>
    </message>
    <message>
        <source>Memory ρ</source>
        <translation>기억 ρ</translation>
    </message>
    <message>
        <source>Menus</source>
        <translation>메뉴</translation>
    </message>
    <message>
        <source>Minibatch</source>
        <translation>미니배치</translation>
    </message>
    <message>
        <source>Minima found</source>
        <translation>찾은 극소점</translation>
    </message>
    <message>
        <source>Minimises a learnt quadratic at each step, with any constraints made straight.</source>
        <translation>스텝마다 제약 조건을 직선으로 근사하고, 학습한 이차식을 최소화합니다.</translation>
    </message>
    <message>
        <source>Minimises along one axis at a time, so its path is a staircase.</source>
        <translation>한 번에 한 축을 따라 최소화하므로 경로가 계단 모양입니다.</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>모멘텀</translation>
    </message>
    <message>
        <source>Momentum carries it on first, and only then does it read the gradient. Step on to follow it.</source>
        <translation>먼저 모멘텀으로 나아간 다음 그곳에서 기울기를 읽습니다. 스텝을 넘기며 따라가 보세요.</translation>
    </message>
    <message>
        <source>Momentum is still behind, at {ratio}.</source>
        <translation>모멘텀은 {ratio}배로 아직 뒤처져 있습니다.</translation>
    </message>
    <message>
        <source>Momentum leaves {ratio}; in the long run, its ρ is {rho}.</source>
        <translation>모멘텀은 {ratio}배를 남기며, 장기적으로 ρ는 {rho}입니다.</translation>
    </message>
    <message>
        <source>Momentum that looks ahead, and so overshoots less.</source>
        <translation>한발 앞을 내다보는 모멘텀이어서 덜 지나칩니다.</translation>
    </message>
    <message>
        <source>Momentum with a rate for each axis: the usual choice for neural networks.</source>
        <translation>모멘텀에 축별 학습률을 더한 방법으로, 신경망에 흔히 씁니다.</translation>
    </message>
    <message>
        <source>Momentum β</source>
        <translation>모멘텀 β</translation>
    </message>
    <message>
        <source>Momentum β₁</source>
        <translation>모멘텀 β₁</translation>
    </message>
    <message>
        <source>Momentum&apos;s basins</source>
        <translation>모멘텀의 수렴 영역</translation>
    </message>
    <message>
        <source>Momentum, the cure</source>
        <translation>해결책은 모멘텀</translation>
    </message>
    <message>
        <source>Momentum’s factor</source>
        <translation>모멘텀의 수렴 계수</translation>
    </message>
    <message>
        <source>Momentum’s η is up to twice η*, so it first overshoots, {overshoot}-fold in the steep coordinate. Then the swings cancel while speed builds along the valley.</source>
        <translation>모멘텀의 η는 η*의 두 배까지 커서, 처음에는 가파른 좌표에서 {overshoot}배까지 지나칩니다. 그 뒤 진동은 상쇄되고 골짜기를 따라 속도가 붙습니다.</translation>
    </message>
    <message>
        <source>More</source>
        <translation>더 보기</translation>
    </message>
    <message>
        <source>More figures</source>
        <translation>다른 그림</translation>
    </message>
    <message>
        <source>More…</source>
        <translation>더 보기…</translation>
    </message>
    <message>
        <source>Most slope c₂</source>
        <translation>최대 경사 c₂</translation>
    </message>
    <message>
        <source>Move the start</source>
        <translation>시작점 옮기기</translation>
    </message>
    <message>
        <source>Move the start a little to get away.</source>
        <translation>벗어나려면 시작점을 조금 옮기세요.</translation>
    </message>
    <message>
        <source>Move this page earlier.</source>
        <translation>이 페이지를 앞으로 옮깁니다.</translation>
    </message>
    <message>
        <source>Move this page later.</source>
        <translation>이 페이지를 뒤로 옮깁니다.</translation>
    </message>
    <message>
        <source>Multipliers at a corner</source>
        <translation>꼭짓점에서의 승수</translation>
    </message>
    <message>
        <source>Multiplies a network&apos;s first weights. At 1, signals keep their size through it.</source>
        <translation>신경망의 초기 가중치에 곱하는 값입니다. 1이면 층을 지나도 신호의 크기가 유지됩니다.</translation>
    </message>
    <message>
        <source>My lesson</source>
        <translation>내 수업</translation>
    </message>
    <message>
        <source>NAdam</source>
        <translation>NAdam</translation>
    </message>
    <message>
        <source>Name the file to write with -o, such as -o lesson.html.</source>
        <translation>-o lesson.html처럼 -o 옵션으로 저장할 파일을 지정하세요.</translation>
    </message>
    <message>
        <source>Narrow valley</source>
        <translation>좁은 골짜기</translation>
    </message>
    <message>
        <source>Neither feature says anything alone, and their product says it all.</source>
        <translation>특성 하나만으로는 아무것도 알 수 없지만, 둘의 곱을 보면 다 알 수 있습니다.</translation>
    </message>
    <message>
        <source>Nelder–Mead</source>
        <translation>넬더–미드</translation>
    </message>
    <message>
        <source>Nesterov</source>
        <translation>네스테로프</translation>
    </message>
    <message>
        <source>Nesterov looks ahead</source>
        <translation>앞을 내다보는 네스테로프</translation>
    </message>
    <message>
        <source>Nesterov reads the gradient where momentum is about to carry it.</source>
        <translation>네스테로프는 모멘텀이 데려갈 곳에서 기울기를 읽습니다.</translation>
    </message>
    <message>
        <source>Nesterov&apos;s look-ahead point</source>
        <translation>네스테로프가 내다보는 점</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>신경망</translation>
    </message>
    <message>
        <source>Neurons</source>
        <translation>뉴런</translation>
    </message>
    <message>
        <source>Neurons in layer {number}</source>
        <translation>{number}층의 뉴런</translation>
    </message>
    <message>
        <source>Neurons that are dead</source>
        <translation>죽은 뉴런의 수</translation>
    </message>
    <message>
        <source>Neurons that start alike get the same gradient, and stay alike. Raise Initial scale from 0.</source>
        <translation>똑같이 시작한 뉴런은 같은 기울기를 받아 계속 똑같습니다. 초기 크기를 0에서 올려 보세요.</translation>
    </message>
    <message>
        <source>New</source>
        <translation>새 수업</translation>
    </message>
    <message>
        <source>Newton</source>
        <translation>뉴턴법</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>다음</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>다음 수업</translation>
    </message>
    <message>
        <source>Next main figure</source>
        <translation>다음 주 그림</translation>
    </message>
    <message>
        <source>Next scene</source>
        <translation>다음 장면</translation>
    </message>
    <message>
        <source>Next side plot</source>
        <translation>다음 보조 그래프</translation>
    </message>
    <message>
        <source>Next stage</source>
        <translation>다음 단계</translation>
    </message>
    <message>
        <source>No activation</source>
        <translation>활성화 없음</translation>
    </message>
    <message>
        <source>No fonts are installed, so gdviz cannot draw text. Install some and start again: fonts-dejavu-core on Debian or Ubuntu, or dejavu-sans-fonts on Fedora.</source>
        <translation>설치된 글꼴이 없어 글자를 그릴 수 없습니다. 글꼴을 설치한 뒤 다시 시작하세요. Debian이나 Ubuntu: fonts-dejavu-core, Fedora: dejavu-sans-fonts.</translation>
    </message>
    <message>
        <source>No line parts the circles, but the squares of the features do. Set the degree to 1 to see a line fail.</source>
        <translation>직선으로는 두 원을 나눌 수 없지만 특성의 제곱을 쓰면 나뉩니다. 차수를 1로 바꿔 직선이 실패하는 것을 보세요.</translation>
    </message>
    <message>
        <source>No minimum</source>
        <translation>최솟값이 없는 경우</translation>
    </message>
    <message>
        <source>No minimum exists: some rows can be separated from the other classes, so the loss falls for ever while the weights grow.</source>
        <translation>최솟값이 없습니다. 일부 행을 다른 클래스와 갈라놓을 수 있어서, 가중치가 커지는 동안 손실이 끝없이 줄어듭니다.</translation>
    </message>
    <message>
        <source>No minimum exists: the value keeps falling, the farther out it goes.</source>
        <translation>최소점이 없습니다. 멀리 갈수록 값이 계속 줄어듭니다.</translation>
    </message>
    <message>
        <source>No multipliers exist: the constraints&apos; gradients cannot balance the slope here.</source>
        <translation>승수가 존재하지 않습니다. 여기서는 제약 조건의 기울기로 f의 기울기와 균형을 이룰 수 없습니다.</translation>
    </message>
    <message>
        <source>No nearest feasible point was found from {point}.</source>
        <translation>{point}에서 가장 가까운 영역의 점을 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>No nearest feasible point was found. Start closer to the region.</source>
        <translation>영역에서 가장 가까운 점을 찾지 못했습니다. 영역에 더 가까운 곳에서 시작하세요.</translation>
    </message>
    <message>
        <source>No optimum exists without a penalty.</source>
        <translation>벌점이 없으면 최적해가 없습니다.</translation>
    </message>
    <message>
        <source>No row has a number in each of: {names}.</source>
        <translation>다음 열에 모두 숫자가 있는 행이 없습니다: {names}.</translation>
    </message>
    <message>
        <source>No row has “{level}” in “{name}”.</source>
        <translation>“{name}” 열에 “{level}” 값을 가진 행이 없습니다.</translation>
    </message>
    <message>
        <source>No stable rate is known for this optimizer and loss with batches.</source>
        <translation>이 최적화 방법과 손실에 배치를 쓸 때 안정한 학습률은 알려져 있지 않습니다.</translation>
    </message>
    <message>
        <source>No step was taken.</source>
        <translation>한 스텝도 나아가지 않았습니다.</translation>
    </message>
    <message>
        <source>No step was taken: the step count is 0.</source>
        <translation>스텝 수가 0이어서 움직이지 않았습니다.</translation>
    </message>
    <message>
        <source>No step was taken: the step limit is 0.</source>
        <translation>스텝 한도가 0이어서 움직이지 않았습니다.</translation>
    </message>
    <message>
        <source>No training row has “{level}” in “{name}”, so the rows held out with it count as the first level.</source>
        <translation>“{name}” 열의 값이 “{level}”인 훈련 행이 없어서, 그런 검증 행은 첫 수준으로 칩니다.</translation>
    </message>
    <message>
        <source>No training row has “{level}” in “{name}”.</source>
        <translation>“{name}” 열의 값이 “{level}”인 훈련 행이 없습니다.</translation>
    </message>
    <message>
        <source>No usual slip explains it. Compare your gradient with this step&apos;s.</source>
        <translation>흔한 실수로는 설명되지 않습니다. 그래디언트를 이 스텝의 값과 비교해 보세요.</translation>
    </message>
    <message>
        <source>No value is given for {names}.</source>
        <translation>값이 주어지지 않았습니다: {names}.</translation>
    </message>
    <message>
        <source>No value is given for {name}, in {text}. The variables are {names}.</source>
        <translation>{text}에 있는 {name}의 값이 없습니다. 변수: {names}.</translation>
    </message>
    <message>
        <source>No worksheet has a table of numbers.</source>
        <translation>숫자 표가 있는 워크시트가 없습니다.</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>잡음</translation>
    </message>
    <message>
        <source>Noise and theory</source>
        <translation>잡음과 이론</translation>
    </message>
    <message>
        <source>Noise escapes</source>
        <translation>잡음으로 탈출</translation>
    </message>
    <message>
        <source>Noisy gradients</source>
        <translation>잡음 섞인 기울기</translation>
    </message>
    <message>
        <source>None</source>
        <translation>없음</translation>
    </message>
    <message>
        <source>Not quite.</source>
        <translation>아쉽지만 아닙니다.</translation>
    </message>
    <message>
        <source>Nothing automatic, so that the numbers match your own code.</source>
        <translation>자동 처리를 모두 꺼서 직접 짠 코드와 같은 값이 나오게 합니다.</translation>
    </message>
    <message>
        <source>Number type</source>
        <translation>자료형</translation>
    </message>
    <message>
        <source>Numbered PNG frames</source>
        <translation>연속 PNG 프레임</translation>
    </message>
    <message>
        <source>Of a figure with several plots, only this one, from 1.</source>
        <translation>그래프가 여럿인 그림에서 이 그래프만 내보냅니다. 1부터 셉니다.</translation>
    </message>
    <message>
        <source>Of the Hessian: κ² = {squared}</source>
        <translation>헤세 행렬: κ² = {squared}</translation>
    </message>
    <message>
        <source>Off the edge</source>
        <translation>정의역 밖으로</translation>
    </message>
    <message>
        <source>On a perfect fit this loss is a cone&apos;s tip, and steps hop round it.</source>
        <translation>완벽히 들어맞는 곳에서 이 손실은 원뿔의 꼭짓점이어서, 스텝이 그 주위를 맴돕니다.</translation>
    </message>
    <message>
        <source>On a perfect fit, an unsquared loss is a cone. Its slope never shrinks, so descent hops round the tip.</source>
        <translation>완벽히 들어맞을 때 제곱하지 않은 손실은 원뿔입니다. 기울기가 줄지 않아 꼭짓점 주위를 맴돕니다.</translation>
    </message>
    <message>
        <source>On the ridge, descent stops at the saddle. Nudge the start up, and it slides off.</source>
        <translation>능선 위에서는 안장점에 멈춥니다. 시작점을 조금만 올리면 미끄러져 내려갑니다.</translation>
    </message>
    <message>
        <source>One axis at a time makes a staircase. Bring c near 2, and the stairs shrink.</source>
        <translation>한 번에 한 축씩 움직이면 계단이 됩니다. c를 2에 가깝게 하면 계단이 잘아집니다.</translation>
    </message>
    <message>
        <source>One backward pass gives all eight partial derivatives. Click a variable to see its update.</source>
        <translation>역전파 한 번으로 편미분 여덟 개를 모두 얻습니다. 변수를 클릭하면 그 갱신을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>One column of a paper</source>
        <translation>논문의 한 단</translation>
    </message>
    <message>
        <source>One draw</source>
        <translation>한 번 뽑기</translation>
    </message>
    <message>
        <source>One feature</source>
        <translation>특성 하나</translation>
    </message>
    <message>
        <source>One file that plays in any browser, offline, with this lab&apos;s main slider.</source>
        <translation>어느 브라우저에서나 오프라인으로 재생되는 파일 하나입니다. 이 실험실의 주요 슬라이더도 들어 있습니다.</translation>
    </message>
    <message>
        <source>One model, start and rate, on two losses. The log loss is convex. The squared error has flat shelves, where descent stalls.</source>
        <translation>같은 모델, 시작점, 학습률로 두 손실을 내려갑니다. 로그 손실은 볼록합니다. 제곱 오차에는 평평한 턱이 있어 하강이 멈칫합니다.</translation>
    </message>
    <message>
        <source>One network and one start, trained by three optimizers. Pick a runner to see its weights.</source>
        <translation>같은 신경망을 같은 시작점에서 세 옵티마이저로 학습합니다. 주자를 고르면 그 가중치가 보입니다.</translation>
    </message>
    <message>
        <source>One number for each row of A. Left out, it is zero.</source>
        <translation>A의 행마다 숫자 하나씩입니다. 비워 두면 0입니다.</translation>
    </message>
    <message>
        <source>One rate suits some more than others. Press Tune to make the race fair.</source>
        <translation>같은 학습률도 방법마다 유불리가 다릅니다. 조정을 눌러 공정하게 겨뤄 보세요.</translation>
    </message>
    <message>
        <source>One row to a line, or in NumPy, MATLAB or LaTeX style. Up to 200 rows, 50 columns.</source>
        <translation>한 줄에 한 행씩, 또는 NumPy, MATLAB, LaTeX 형식으로 씁니다. 200행 50열까지입니다.</translation>
    </message>
    <message>
        <source>One step</source>
        <translation>한 스텝</translation>
    </message>
    <message>
        <source>One step lands on the solution: κ = κ² = 1, so at η* every factor is 0.</source>
        <translation>한 스텝에 해에 도달합니다. κ = κ² = 1이므로 η*에서 모든 배율이 0입니다.</translation>
    </message>
    <message>
        <source>One to a line, in x, its slope g, the rate lr and the step number t.</source>
        <translation>x, 그 기울기 g, 학습률 lr, 스텝 번호 t로 한 줄에 하나씩 씁니다.</translation>
    </message>
    <message>
        <source>One to a line, or none.</source>
        <translation>한 줄에 하나씩 씁니다. 없어도 됩니다.</translation>
    </message>
    <message>
        <source>Only a fit with the log loss gives probabilities.</source>
        <translation>확률은 로그 손실로 적합했을 때만 나옵니다.</translation>
    </message>
    <message>
        <source>Only a name can stand before “=”, as in y = or f(x, y) =.</source>
        <translation>“=” 앞에는 y = 또는 f(x, y) =처럼 이름만 올 수 있습니다.</translation>
    </message>
    <message>
        <source>Only a name can stand before “=”. Undo {name} on the right side instead.</source>
        <translation>“=” 앞에는 이름만 올 수 있습니다. 대신 우변에 {name}의 역함수를 적용하세요.</translation>
    </message>
    <message>
        <source>Only full batches are counted. Those of one epoch share no rows, so the mean settles sooner than its standard error suggests.</source>
        <translation>꽉 찬 배치만 셉니다. 한 에포크의 배치들은 행이 겹치지 않으므로, 평균이 표준오차로 예상되는 것보다 빨리 안정됩니다.</translation>
    </message>
    <message>
        <source>Only points inside the margin, or on its wrong side, pull on the line. Drag a distant point: nothing moves.</source>
        <translation>마진 안이나 반대쪽에 있는 점만 직선을 끌어당깁니다. 멀리 있는 점은 끌어도 아무것도 움직이지 않습니다.</translation>
    </message>
    <message>
        <source>Only x1, x2 and x3 went into y. Click along the plot of the weights, and watch the rest drop out.</source>
        <translation>y를 만드는 데는 x1, x2, x3만 쓰였습니다. 가중치 그림의 여러 곳을 클릭하며 나머지가 빠지는 것을 보세요.</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>열기</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>최근 파일 열기(&amp;R)</translation>
    </message>
    <message>
        <source>Open in the {lab} lab (Enter)</source>
        <translation>{lab} 실험실에서 열기(Enter)</translation>
    </message>
    <message>
        <source>Open your own file…</source>
        <translation>내 파일 열기…</translation>
    </message>
    <message>
        <source>Opening {name}…</source>
        <translation>{name} 여는 중…</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>열기…</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>최적화 방법</translation>
    </message>
    <message>
        <source>Optimizer and batches</source>
        <translation>옵티마이저와 배치</translation>
    </message>
    <message>
        <source>Oscillating: it jumps to and fro across the answer.</source>
        <translation>진동: 해를 사이에 두고 오갑니다.</translation>
    </message>
    <message>
        <source>Oscillating: it keeps jumping to and fro.</source>
        <translation>진동: 계속 이리저리 오갑니다.</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>기타</translation>
    </message>
    <message>
        <source>Outliers</source>
        <translation>이상치</translation>
    </message>
    <message>
        <source>Overfitted: since step {step:,} the training loss has fallen, but the validation loss has risen from {least} to {last}.</source>
        <translation>과적합: {step:,}번째 스텝 이후 훈련 손실은 줄었지만, 검증 손실은 {least}에서 {last}까지 올랐습니다.</translation>
    </message>
    <message>
        <source>Overfitting</source>
        <translation>과적합</translation>
    </message>
    <message>
        <source>Overfitting and penalties</source>
        <translation>과적합과 벌점</translation>
    </message>
    <message>
        <source>Overlay tuned momentum</source>
        <translation>조정한 모멘텀 겹쳐 보기</translation>
    </message>
    <message>
        <source>Overshoot</source>
        <translation>최소점 지나치기</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>한눈에</translation>
    </message>
    <message>
        <source>P&amp;resent</source>
        <translation>발표(&amp;R)</translation>
    </message>
    <message>
        <source>PDF drawing</source>
        <translation>PDF 벡터 그림</translation>
    </message>
    <message>
        <source>PNG picture</source>
        <translation>PNG 그림</translation>
    </message>
    <message>
        <source>Page title</source>
        <translation>페이지 제목</translation>
    </message>
    <message>
        <source>Page {number}: {problem}</source>
        <translation>{number}페이지: {problem}</translation>
    </message>
    <message>
        <source>Page, 4:3</source>
        <translation>문서, 4:3</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>페이지</translation>
    </message>
    <message>
        <source>Pan, or turn the 3D view</source>
        <translation>화면 이동 또는 3D 회전</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>패널</translation>
    </message>
    <message>
        <source>Parabola</source>
        <translation>포물선</translation>
    </message>
    <message>
        <source>Partial derivatives</source>
        <translation>편미분</translation>
    </message>
    <message>
        <source>Past the limit</source>
        <translation>한계 너머</translation>
    </message>
    <message>
        <source>Paste a &amp;table</source>
        <translation>표 붙여넣기(&amp;T)</translation>
    </message>
    <message>
        <source>Paste your own table</source>
        <translation>내 표 붙여넣기</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>붙여넣은 셀</translation>
    </message>
    <message>
        <source>Penalty</source>
        <translation>벌점</translation>
    </message>
    <message>
        <source>Penalty method</source>
        <translation>벌점법</translation>
    </message>
    <message>
        <source>Pictures and values include the L1 penalty, set under More.</source>
        <translation>그림과 값에는 L1 벌점이 포함됩니다. ‘더 보기’에서 조절합니다.</translation>
    </message>
    <message>
        <source>Pixels to the inch: 300 for a size in cm or inches, and otherwise 150.</source>
        <translation>인치당 픽셀 수입니다. 크기가 cm나 인치이면 300, 그 밖에는 150입니다.</translation>
    </message>
    <message>
        <source>Plain descent is too slow here, so this is {name}.</source>
        <translation>여기서는 기본 경사하강법이 너무 느려 다음을 썼습니다: {name}.</translation>
    </message>
    <message>
        <source>Plane</source>
        <translation>평면</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>재생 또는 일시 정지</translation>
    </message>
    <message>
        <source>Playback</source>
        <translation>재생</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>그래프</translation>
    </message>
    <message>
        <source>Plot against</source>
        <translation>가로축</translation>
    </message>
    <message>
        <source>Plot how far the loss is above its minimum, which brings out the noise floor.</source>
        <translation>손실이 최솟값보다 얼마나 큰지 그려 잡음 바닥을 드러냅니다.</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>그래프</translation>
    </message>
    <message>
        <source>Points round a curve</source>
        <translation>곡선 주위의 점</translation>
    </message>
    <message>
        <source>Points round a line</source>
        <translation>직선 주위의 점</translation>
    </message>
    <message>
        <source>Points round a wave</source>
        <translation>파동 주위의 점</translation>
    </message>
    <message>
        <source>Possible batches, all listed: {count:,}.</source>
        <translation>가능한 배치 {count:,}개를 모두 나열했습니다.</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>예측해 보세요</translation>
    </message>
    <message>
        <source>Predict first</source>
        <translation>먼저 예측하기</translation>
    </message>
    <message>
        <source>Predict first. Space plays the run, and P shows everything.</source>
        <translation>먼저 예측해 보세요. Space 키를 누르면 재생하고, P 키를 누르면 모두 보여 줍니다.</translation>
    </message>
    <message>
        <source>Predict how {name} will move. P shows it.</source>
        <translation>{name}의 값이 어떻게 바뀔지 예측해 보세요. P 키를 누르면 보입니다.</translation>
    </message>
    <message>
        <source>Predicted {ratio}</source>
        <translation>예측 {ratio}</translation>
    </message>
    <message>
        <source>Presenting</source>
        <translation>발표</translation>
    </message>
    <message>
        <source>Press Space to watch it learn. Each square maps what one neuron computes.</source>
        <translation>Space 키를 눌러 학습 과정을 보세요. 네모 하나하나는 뉴런이 계산하는 값의 지도입니다.</translation>
    </message>
    <message>
        <source>Press ↓ to follow one row forward and back. Click any edge.</source>
        <translation>↓ 키로 한 행의 순전파와 역전파를 따라가 보세요. 연결선도 클릭해 보세요.</translation>
    </message>
    <message>
        <source>Press ↓ to send values forward through the graph, and then gradients back. Click any node.</source>
        <translation>↓ 키를 누르면 값이 그래프를 따라 앞으로 흐르고, 이어서 그래디언트가 뒤로 흐릅니다. 노드를 클릭해 보세요.</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>미리 보기</translation>
    </message>
    <message>
        <source>Previous scene</source>
        <translation>이전 장면</translation>
    </message>
    <message>
        <source>Previous stage</source>
        <translation>이전 단계</translation>
    </message>
    <message>
        <source>Principal directions</source>
        <translation>주방향</translation>
    </message>
    <message>
        <source>Print, also in grey</source>
        <translation>인쇄용 (흑백 포함)</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>문제</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>진행</translation>
    </message>
    <message>
        <source>Projection</source>
        <translation>사영</translation>
    </message>
    <message>
        <source>Projection onto a disc</source>
        <translation>원판 위로의 사영</translation>
    </message>
    <message>
        <source>Projection slides along the edge, Frank–Wolfe crosses the region, a penalty comes from outside, and a barrier from inside.</source>
        <translation>사영은 가장자리를 따라 미끄러지고, 프랭크–울프는 영역을 가로지르며, 벌점법은 바깥에서, 장벽법은 안에서 다가옵니다.</translation>
    </message>
    <message>
        <source>Put LaTeX between dollar signs.</source>
        <translation>LaTeX는 달러 기호 사이에 쓰세요.</translation>
    </message>
    <message>
        <source>Python function {name}</source>
        <translation>Python 함수 {name}</translation>
    </message>
    <message>
        <source>Python script</source>
        <translation>Python 스크립트</translation>
    </message>
    <message>
        <source>Qt cannot start: {reason}</source>
        <translation>Qt를 시작할 수 없습니다: {reason}</translation>
    </message>
    <message>
        <source>Qt needs the system library {library}. On Debian or Ubuntu, run: sudo apt install {package}. On Fedora, run: sudo dnf install &apos;{library}()(64bit)&apos;</source>
        <translation>Qt에 {library} 시스템 라이브러리가 필요합니다. Debian이나 Ubuntu: sudo apt install {package}. Fedora: sudo dnf install &apos;{library}()(64bit)&apos;</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>질문</translation>
    </message>
    <message>
        <source>RAdam</source>
        <translation>RAdam</translation>
    </message>
    <message>
        <source>RMSProp</source>
        <translation>RMSProp</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>경주</translation>
    </message>
    <message>
        <source>Race another batch size</source>
        <translation>다른 배치 크기와 경주</translation>
    </message>
    <message>
        <source>Race another optimizer</source>
        <translation>다른 방법과 경주</translation>
    </message>
    <message>
        <source>Races and rules</source>
        <translation>경주와 규칙</translation>
    </message>
    <message>
        <source>Raise Validation to judge these fits.</source>
        <translation>적합을 평가하려면 검증 비율을 높이세요.</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>무작위</translation>
    </message>
    <message>
        <source>Random directions</source>
        <translation>무작위 방향</translation>
    </message>
    <message>
        <source>Rastrigin</source>
        <translation>라스트리긴</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>학습률</translation>
    </message>
    <message>
        <source>Rate of {name}</source>
        <translation>{name} 학습률</translation>
    </message>
    <message>
        <source>Rate sweep</source>
        <translation>학습률 탐색</translation>
    </message>
    <message>
        <source>Rate × momentum: {name}</source>
        <translation>학습률 × 모멘텀: {name}</translation>
    </message>
    <message>
        <source>Reached a maximum in {steps}.</source>
        <translation>{steps} 만에 극대점에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reached a minimum in {steps}.</source>
        <translation>{steps} 만에 극소점에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reached the least-squares answer in {steps}.</source>
        <translation>{steps} 만에 최소제곱해에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reached the limit of {steps}.</source>
        <translation>한도인 {steps}에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reached the local least-squares answer in {steps}.</source>
        <translation>{steps} 만에 국소 최소제곱해에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reached the local optimum in {steps}.</source>
        <translation>{steps} 만에 국소 최적해에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reached the optimum in {steps}.</source>
        <translation>{steps} 만에 최적해에 도달했습니다.</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>읽는 중…</translation>
    </message>
    <message>
        <source>Regression</source>
        <translation>회귀</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>Remove the penalty</source>
        <translation>벌점 없애기</translation>
    </message>
    <message>
        <source>Remove the runner</source>
        <translation>주자 빼기</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>바꾸기</translation>
    </message>
    <message>
        <source>Replace this page&apos;s scene with the one in the main window.</source>
        <translation>이 페이지의 장면을 주 창의 장면으로 바꿉니다.</translation>
    </message>
    <message>
        <source>Rescale {name}: its largest entry must be between {least} and {most} in size.</source>
        <translation>{name}의 스케일을 조정하세요. 가장 큰 성분의 절댓값이 {least} 이상 {most} 이하여야 합니다.</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>초기화</translation>
    </message>
    <message>
        <source>Reset the scene</source>
        <translation>장면 초기화</translation>
    </message>
    <message>
        <source>Residuals are squared, so three far points pull the whole line. Right-click them away.</source>
        <translation>잔차를 제곱하므로 멀리 있는 세 점이 직선 전체를 끌어당깁니다. 오른쪽 클릭으로 지워 보세요.</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>해상도</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>계속</translation>
    </message>
    <message>
        <source>Right choice</source>
        <translation>정답</translation>
    </message>
    <message>
        <source>Right on average</source>
        <translation>평균적으로는 정확</translation>
    </message>
    <message>
        <source>Ripples trap a small rate. A larger one jumps them, but cannot settle.</source>
        <translation>학습률이 작으면 잔물결에 갇힙니다. 크면 뛰어넘지만 수렴하지 못합니다.</translation>
    </message>
    <message>
        <source>Root mean squared error</source>
        <translation>평균제곱근오차</translation>
    </message>
    <message>
        <source>Rosenbrock</source>
        <translation>로젠브록</translation>
    </message>
    <message>
        <source>Rotation in degrees</source>
        <translation>회전 각도</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>행</translation>
    </message>
    <message>
        <source>Row {line}</source>
        <translation>{line}행</translation>
    </message>
    <message>
        <source>Row {row} has a quotation mark that is never closed, or a very long cell.</source>
        <translation>{row}행에 닫히지 않은 따옴표나 아주 긴 셀이 있습니다.</translation>
    </message>
    <message>
        <source>Row {row} has no value in “{name}”.</source>
        <translation>{row}행의 “{name}” 열에 값이 없습니다.</translation>
    </message>
    <message>
        <source>Row {row} has {count} cells, but the table has {width} columns. Correct the row, or set the separator or the table&apos;s first row.</source>
        <translation>{row}행의 셀은 {count}개인데 표의 열은 {width}개입니다. 그 행을 고치거나, 구분자 또는 표의 첫 행을 지정하세요.</translation>
    </message>
    <message>
        <source>Row {row} has “{cell}” in column “{name}”, which could be thousands or decimals. Set the decimal mark to a point or a comma.</source>
        <translation>“{name}” 열 {row}행의 값(“{cell}”)은 천 단위 구분인지 소수인지 알 수 없습니다. 소수점을 점이나 쉼표로 지정하세요.</translation>
    </message>
    <message>
        <source>Row {row} has “{cell}” in column “{name}”, which is not a number.</source>
        <translation>“{name}” 열 {row}행의 값(“{cell}”)이 숫자가 아닙니다.</translation>
    </message>
    <message>
        <source>Row {row} has “{cell}”, but the rest of “{name}” is in {unit}.</source>
        <translation>{row}행의 값은 “{cell}”인데 “{name}” 열의 나머지는 {unit} 단위입니다.</translation>
    </message>
    <message>
        <source>Row {row} is the sum of the rows above, but has no label and so counts as data.</source>
        <translation>{row}행의 값은 위 행들의 합과 같지만 이름표가 없어 데이터로 취급합니다.</translation>
    </message>
    <message>
        <source>Row {row} of “{name}” has a date or time that cannot exist. Correct the cell, or format it as a number.</source>
        <translation>“{name}” 워크시트의 {row}행에 있을 수 없는 날짜나 시간이 있습니다. 셀을 고치거나 숫자 서식으로 바꾸세요.</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>행</translation>
    </message>
    <message>
        <source>Rows read</source>
        <translation>읽은 행</translation>
    </message>
    <message>
        <source>Rows read so far</source>
        <translation>지금까지 읽은 행의 수</translation>
    </message>
    <message>
        <source>Rows {lines}</source>
        <translation>행 {lines}</translation>
    </message>
    <message>
        <source>Rows, noise and seed</source>
        <translation>행 수, 잡음, 시드</translation>
    </message>
    <message>
        <source>Rows: {rows:,} used, {dropped:,} dropped for gaps.</source>
        <translation>{rows:,}개 행을 사용하고, 빈칸이 있는 {dropped:,}개는 제외합니다.</translation>
    </message>
    <message>
        <source>Rows: {rows:,} used.</source>
        <translation>{rows:,}개 행을 사용합니다.</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>실행</translation>
    </message>
    <message>
        <source>Run {number}</source>
        <translation>실행 {number}</translation>
    </message>
    <message>
        <source>Runner</source>
        <translation>주자</translation>
    </message>
    <message>
        <source>Runners can differ in optimizer, rate, schedule and batches, but these differ in: {names}.</source>
        <translation>주자마다 최적화 방법, 학습률, 스케줄, 배치는 달라도 되지만 다음이 서로 다릅니다: {names}.</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>실행 수</translation>
    </message>
    <message>
        <source>Runs left out of the pictures.</source>
        <translation>그림에서 뺀 실행입니다.</translation>
    </message>
    <message>
        <source>Runs that diverged, or had no value: {count}</source>
        <translation>발산했거나 값이 없는 실행: {count}</translation>
    </message>
    <message>
        <source>S, the sum of squares</source>
        <translation>제곱의 합 S</translation>
    </message>
    <message>
        <source>SGD is nearly there before full batch has read enough for two steps.</source>
        <translation>전체 배치가 두 스텝 분량을 읽기도 전에 SGD는 거의 도착합니다.</translation>
    </message>
    <message>
        <source>SLSQP</source>
        <translation>SLSQP</translation>
    </message>
    <message>
        <source>SVG and PDF stay sharp at any size. MP4 plays in slides and browsers.</source>
        <translation>SVG와 PDF는 어떤 크기에서도 선명합니다. MP4는 슬라이드와 브라우저에서 재생됩니다.</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 벡터 그림</translation>
    </message>
    <message>
        <source>Saddle</source>
        <translation>안장</translation>
    </message>
    <message>
        <source>Sample shape</source>
        <translation>샘플 모양</translation>
    </message>
    <message>
        <source>Sampler</source>
        <translation>추출 방법</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>샘플 수</translation>
    </message>
    <message>
        <source>Samples a batch</source>
        <translation>배치당 샘플 수</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>저장</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>다른 이름으로 저장(&amp;A)…</translation>
    </message>
    <message>
        <source>Save a picture, an animation, the numbers or a script.</source>
        <translation>그림, 애니메이션, 수치, 스크립트를 저장합니다.</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>다른 이름으로 저장</translation>
    </message>
    <message>
        <source>Save as &amp;PNG…</source>
        <translation>PNG로 저장(&amp;P)…</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>다른 이름으로 저장…</translation>
    </message>
    <message>
        <source>Save the lesson that you are building?</source>
        <translation>만들고 있는 수업을 저장할까요?</translation>
    </message>
    <message>
        <source>Save the lesson, with its answers.</source>
        <translation>수업을 정답과 함께 저장합니다.</translation>
    </message>
    <message>
        <source>Save to another file.</source>
        <translation>다른 파일에 저장합니다.</translation>
    </message>
    <message>
        <source>Save your changes to {name}?</source>
        <translation>{name}의 변경 내용을 저장할까요?</translation>
    </message>
    <message>
        <source>Save your work in the {lab} lab?</source>
        <translation>{lab} 실험실의 작업을 저장할까요?</translation>
    </message>
    <message>
        <source>Saved {name}</source>
        <translation>{name} 저장됨</translation>
    </message>
    <message>
        <source>Saving {name}…</source>
        <translation>{name} 저장 중…</translation>
    </message>
    <message>
        <source>Scenes, lessons and tables</source>
        <translation>장면, 수업, 표</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>스케줄</translation>
    </message>
    <message>
        <source>SciPy&apos;s search had not settled, so the reference is only rough.</source>
        <translation>SciPy의 탐색이 수렴하지 않아 기준값은 대략적입니다.</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>점수</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>탐색</translation>
    </message>
    <message>
        <source>Searches along directions chosen not to undo each other&apos;s progress.</source>
        <translation>서로의 진전을 되돌리지 않는 방향들을 따라 탐색합니다.</translation>
    </message>
    <message>
        <source>Secant and tangent</source>
        <translation>할선과 접선</translation>
    </message>
    <message>
        <source>See gradient descent work.</source>
        <translation>경사하강법을 눈으로 확인하세요.</translation>
    </message>
    <message>
        <source>See this page as a student will.</source>
        <translation>이 페이지를 학생이 보는 대로 봅니다.</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>시드</translation>
    </message>
    <message>
        <source>Separable clouds</source>
        <translation>분리 가능한 구름</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>구분자</translation>
    </message>
    <message>
        <source>Separator: {name}.</source>
        <translation>구분자: {name}.</translation>
    </message>
    <message>
        <source>Set it in parameters, or make it a variable with a head such as {head}</source>
        <translation>parameters에 값을 주거나, 다음처럼 변수로 선언하세요: {head}</translation>
    </message>
    <message>
        <source>Set the scene for the answer, and read it.</source>
        <translation>답의 장면을 띄우고 답을 읽습니다.</translation>
    </message>
    <message>
        <source>Set up the same problem, start and rate as in your code. Then paste what it prints. Each step that it shows needs: {names}</source>
        <translation>내 코드와 같은 문제, 시작점, 학습률을 설정한 뒤 코드의 출력을 붙여넣으세요. 출력한 스텝마다 필요한 값: {names}</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>설정값</translation>
    </message>
    <message>
        <source>Several minima</source>
        <translation>여러 극소점</translation>
    </message>
    <message>
        <source>Sharpness</source>
        <translation>날카로움</translation>
    </message>
    <message>
        <source>Shift+arrows</source>
        <translation>Shift+화살표</translation>
    </message>
    <message>
        <source>Show a secant</source>
        <translation>할선 보기</translation>
    </message>
    <message>
        <source>Show all of the formulas</source>
        <translation>수식 모두 보기</translation>
    </message>
    <message>
        <source>Show how it finds its step</source>
        <translation>스텝 찾는 과정 보기</translation>
    </message>
    <message>
        <source>Show the anatomy of a step</source>
        <translation>스텝의 구성 보기</translation>
    </message>
    <message>
        <source>Show the answer</source>
        <translation>답 보기</translation>
    </message>
    <message>
        <source>Show the arrow field</source>
        <translation>화살표 장 보기</translation>
    </message>
    <message>
        <source>Show the basins</source>
        <translation>수렴 영역 보기</translation>
    </message>
    <message>
        <source>Show the colour bar</source>
        <translation>색 막대 표시</translation>
    </message>
    <message>
        <source>Show the derivative f′</source>
        <translation>도함수 f′ 보기</translation>
    </message>
    <message>
        <source>Show the legend</source>
        <translation>범례 표시</translation>
    </message>
    <message>
        <source>Show the loss alone and the penalty&apos;s shape, in place of the contours of their sum.</source>
        <translation>손실과 벌점을 합한 등고선 대신, 손실만의 등고선과 벌점의 모양을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Show the plane&apos;s loss as a surface, which a drag turns.</source>
        <translation>평면의 손실을 곡면으로 보여 줍니다. 끌어서 돌릴 수 있습니다.</translation>
    </message>
    <message>
        <source>Show the residuals</source>
        <translation>잔차 보기</translation>
    </message>
    <message>
        <source>Show the tangent plane</source>
        <translation>접평면 보기</translation>
    </message>
    <message>
        <source>Shrink τ</source>
        <translation>축소 τ</translation>
    </message>
    <message>
        <source>Shuffle each epoch</source>
        <translation>에포크마다 섞기</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>나란히</translation>
    </message>
    <message>
        <source>Side plot</source>
        <translation>보조 그래프</translation>
    </message>
    <message>
        <source>Sigmoid</source>
        <translation>시그모이드</translation>
    </message>
    <message>
        <source>Simplified Chinese (GB 18030)</source>
        <translation>중국어 간체(GB 18030)</translation>
    </message>
    <message>
        <source>Singular values: {values}</source>
        <translation>특잇값: {values}</translation>
    </message>
    <message>
        <source>Six minima, of which only the two in the middle are the deepest.</source>
        <translation>극소점 여섯 개 중 가운데 둘만 가장 깊습니다.</translation>
    </message>
    <message>
        <source>Six-hump camel</source>
        <translation>여섯 혹 낙타</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>Sizes each step by its recent steps, and is meant for a rate near 1.</source>
        <translation>최근의 보폭으로 다음 보폭을 정하며, 1 안팎의 학습률에 맞게 만들어졌습니다.</translation>
    </message>
    <message>
        <source>Sizes such as 256×256×3.</source>
        <translation>256×256×3과 같은 크기입니다.</translation>
    </message>
    <message>
        <source>Slice at this step</source>
        <translation>이 스텝의 단면</translation>
    </message>
    <message>
        <source>Slice at {values}; the path is a projection.</source>
        <translation>{values}에서의 단면이며, 경로는 정사영입니다.</translation>
    </message>
    <message>
        <source>Slice through the optimum</source>
        <translation>최적해를 지나는 단면</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>단면</translation>
    </message>
    <message>
        <source>Slide Degree from 1 to 11. The loss only falls, but is the curve any better?</source>
        <translation>차수를 1에서 11까지 움직여 보세요. 손실은 줄기만 하는데, 곡선도 나아질까요?</translation>
    </message>
    <message>
        <source>Slide h towards 0: the secant&apos;s slope closes onto the derivative.</source>
        <translation>h를 0에 가깝게 줄여 보세요. 할선의 기울기가 도함수의 값에 다가갑니다.</translation>
    </message>
    <message>
        <source>Slide κ</source>
        <translation>κ 조절</translation>
    </message>
    <message>
        <source>Slide κ down to 1, and the zigzag becomes a single step.</source>
        <translation>κ를 1까지 낮추면 지그재그가 한 스텝이 됩니다.</translation>
    </message>
    <message>
        <source>Slide, 16:9</source>
        <translation>슬라이드, 16:9</translation>
    </message>
    <message>
        <source>Slider down</source>
        <translation>슬라이더 값 내리기</translation>
    </message>
    <message>
        <source>Slider up</source>
        <translation>슬라이더 값 올리기</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>느리게</translation>
    </message>
    <message>
        <source>Slows each axis by all the slope that it has met, which suits rare features.</source>
        <translation>지금까지 만난 기울기만큼 각 축을 늦추므로 드문 특성에 알맞습니다.</translation>
    </message>
    <message>
        <source>Slows each axis by its recent slopes only, so it does not grind to a halt.</source>
        <translation>최근의 기울기만으로 각 축을 늦추므로 멈춰 버리지 않습니다.</translation>
    </message>
    <message>
        <source>Small batches get near on fewer rows, and large ones hover lower.</source>
        <translation>작은 배치는 더 적은 행으로 가까이 가고, 큰 배치는 더 낮은 곳에서 맴돕니다.</translation>
    </message>
    <message>
        <source>Small first weights shrink the signal in every layer. Slide Initial scale up to 1.</source>
        <translation>초기 가중치가 작으면 층마다 신호가 줄어듭니다. 초기 크기를 1까지 올려 보세요.</translation>
    </message>
    <message>
        <source>Something is missing after “{text}”.</source>
        <translation>“{text}” 뒤에 무언가 빠졌습니다.</translation>
    </message>
    <message>
        <source>Something is missing before “{text}”.</source>
        <translation>“{text}” 앞에 무언가 빠졌습니다.</translation>
    </message>
    <message>
        <source>Something went wrong inside gdviz. Your work is still here, and you can save it. If you report this, please include the details.</source>
        <translation>gdviz 내부에서 오류가 났습니다. 작업은 그대로 있으며 저장할 수 있습니다. 오류를 알릴 때에는 자세한 내용을 함께 보내 주세요.</translation>
    </message>
    <message>
        <source>Space the steps by powers of ten, so that early and late ones both show.</source>
        <translation>스텝을 10의 거듭제곱 간격으로 놓아 초반과 후반이 모두 보이게 합니다.</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>속도</translation>
    </message>
    <message>
        <source>Spirals</source>
        <translation>나선</translation>
    </message>
    <message>
        <source>Square</source>
        <translation>정사각형</translation>
    </message>
    <message>
        <source>Square the loss</source>
        <translation>손실 제곱하기</translation>
    </message>
    <message>
        <source>Squared error of the sigmoid</source>
        <translation>시그모이드의 제곱 오차</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>단계</translation>
    </message>
    <message>
        <source>Standardise</source>
        <translation>표준화</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>시작점</translation>
    </message>
    <message>
        <source>Start anywhere between −2 and 2.</source>
        <translation>−2와 2 사이의 임의의 곳에서 시작합니다.</translation>
    </message>
    <message>
        <source>Start at the usual scale</source>
        <translation>보통 크기로 시작</translation>
    </message>
    <message>
        <source>Start there</source>
        <translation>그곳에서 시작</translation>
    </message>
    <message>
        <source>Start this page again, with its own scene.</source>
        <translation>이 페이지를 원래 장면으로 다시 시작합니다.</translation>
    </message>
    <message>
        <source>Start θ₀</source>
        <translation>시작점 θ₀</translation>
    </message>
    <message>
        <source>Starting from zero</source>
        <translation>0에서 시작하기</translation>
    </message>
    <message>
        <source>Steep walls make gradient steps crawl. Newton&apos;s steps do not.</source>
        <translation>벽이 가파르면 경사하강 스텝은 기어갑니다. 뉴턴 스텝은 그렇지 않습니다.</translation>
    </message>
    <message>
        <source>Steep walls round a long, flat valley that ends at (3, 0.5).</source>
        <translation>가파른 벽 사이의 길고 평평한 골짜기가 (3, 0.5)에서 끝납니다.</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>스텝</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>한 스텝 뒤로</translation>
    </message>
    <message>
        <source>Step decay</source>
        <translation>계단식 감소</translation>
    </message>
    <message>
        <source>Step forward</source>
        <translation>한 스텝 앞으로</translation>
    </message>
    <message>
        <source>Step limit</source>
        <translation>스텝 한도</translation>
    </message>
    <message>
        <source>Step size η</source>
        <translation>학습률 η</translation>
    </message>
    <message>
        <source>Step with the arrow keys. Momentum and the gradient add up to each step.</source>
        <translation>화살표 키로 한 스텝씩 가 보세요. 모멘텀과 그래디언트를 더한 것이 스텝입니다.</translation>
    </message>
    <message>
        <source>Step {step} landed at {point}, where f is not defined.</source>
        <translation>스텝 {step}에서 f가 정의되지 않는 {point}에 이르렀습니다.</translation>
    </message>
    <message>
        <source>Step {step} went too far, from {before} to {after}, and it has not made up the loss.</source>
        <translation>스텝 {step}에서 {before}부터 {after}까지 너무 멀리 갔고, 아직 만회하지 못했습니다.</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>스텝 수</translation>
    </message>
    <message>
        <source>Steps needed for {accuracy}</source>
        <translation>{accuracy}까지의 스텝 수</translation>
    </message>
    <message>
        <source>Steps needed with momentum</source>
        <translation>모멘텀의 스텝 수</translation>
    </message>
    <message>
        <source>Steps straight downhill, by the rate times the slope.</source>
        <translation>학습률과 기울기의 곱만큼 곧장 내리막으로 갑니다.</translation>
    </message>
    <message>
        <source>Steps taken</source>
        <translation>실행한 스텝 수</translation>
    </message>
    <message>
        <source>Steps to converge: {name}</source>
        <translation>수렴까지의 스텝 수: {name}</translation>
    </message>
    <message>
        <source>Still falling after {steps}: f may be unbounded below.</source>
        <translation>{steps} 뒤에도 내려가고 있습니다. f가 아래로 유계가 아닐 수 있습니다.</translation>
    </message>
    <message>
        <source>Still improving after {steps}.</source>
        <translation>{steps} 뒤에도 나아지고 있습니다.</translation>
    </message>
    <message>
        <source>Still improving after {steps}: the loss is {loss}.</source>
        <translation>{steps} 뒤에도 나아지는 중입니다. 손실은 {loss}입니다.</translation>
    </message>
    <message>
        <source>Still rising after {steps}: f may be unbounded above.</source>
        <translation>{steps} 뒤에도 올라가고 있습니다. f가 위로 유계가 아닐 수 있습니다.</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>Stop ({done}%)</source>
        <translation>중지({done}%)</translation>
    </message>
    <message>
        <source>Stop at step {step:,}</source>
        <translation>{step:,}번째 스텝에서 멈추기</translation>
    </message>
    <message>
        <source>Stop below</source>
        <translation>정지 기준</translation>
    </message>
    <message>
        <source>Stop below {eps}</source>
        <translation>정지 기준 {eps}</translation>
    </message>
    <message>
        <source>Stop early</source>
        <translation>조기 종료</translation>
    </message>
    <message>
        <source>Stop once the gradient&apos;s length is at most this (eps). At 0, go on while it moves.</source>
        <translation>그래디언트의 크기가 이 값(eps) 이하이면 멈춥니다. 0이면 움직이는 한 계속합니다.</translation>
    </message>
    <message>
        <source>Stop presenting</source>
        <translation>발표 끝내기</translation>
    </message>
    <message>
        <source>Stop reading, and leave the lab as it is.</source>
        <translation>읽기를 멈추고 실험실을 그대로 둡니다.</translation>
    </message>
    <message>
        <source>Stop working out this picture, or go on with it.</source>
        <translation>이 그림의 계산을 멈추거나 이어서 합니다.</translation>
    </message>
    <message>
        <source>Stop working out this run.</source>
        <translation>이 실행의 계산을 중지합니다.</translation>
    </message>
    <message>
        <source>Stopped after {steps}.</source>
        <translation>{steps} 뒤 멈췄습니다.</translation>
    </message>
    <message>
        <source>Stopped at a saddle point after {steps}.</source>
        <translation>{steps} 뒤 안장점에서 멈췄습니다.</translation>
    </message>
    <message>
        <source>Stopped early, at step {step:,}: there the validation loss is least, {loss}.</source>
        <translation>{step:,}번째 스텝에서 조기 종료했습니다. 검증 손실이 여기서 가장 작습니다({loss}).</translation>
    </message>
    <message>
        <source>Stopped on a flat spot after {steps}.</source>
        <translation>{steps} 뒤 평평한 곳에서 멈췄습니다.</translation>
    </message>
    <message>
        <source>Stopped. The picture is of the earlier settings.</source>
        <translation>중지했습니다. 그림은 이전 설정의 것입니다.</translation>
    </message>
    <message>
        <source>Strong Wolfe</source>
        <translation>강한 울프 조건</translation>
    </message>
    <message>
        <source>Stuck after {steps}, at a loss of {loss}.</source>
        <translation>{steps} 뒤 손실 {loss}에서 정체되었습니다.</translation>
    </message>
    <message>
        <source>Stuck after {steps}: its search finds no better point, as can happen at a kink or edge.</source>
        <translation>{steps} 뒤 막혔습니다. 더 나은 점을 찾지 못했으며, 꺾인 점이나 경계에서 생길 수 있는 일입니다.</translation>
    </message>
    <message>
        <source>Subgradients</source>
        <translation>서브그래디언트</translation>
    </message>
    <message>
        <source>Subgradients at a kink</source>
        <translation>꺾인 점의 서브그래디언트</translation>
    </message>
    <message>
        <source>Subject to</source>
        <translation>제약 조건</translation>
    </message>
    <message>
        <source>Subject to…</source>
        <translation>제약 조건…</translation>
    </message>
    <message>
        <source>Subtract the least loss</source>
        <translation>최소 손실 빼기</translation>
    </message>
    <message>
        <source>Sum of squares</source>
        <translation>제곱합</translation>
    </message>
    <message>
        <source>Surface</source>
        <translation>곡면</translation>
    </message>
    <message>
        <source>Switch the axes to y: the singular directions straighten it out.</source>
        <translation>좌표축을 y로 바꿔 보세요. 특이벡터 방향에서 보면 골짜기가 반듯해집니다.</translation>
    </message>
    <message>
        <source>Switch to {name}</source>
        <translation>{name} 사용</translation>
    </message>
    <message>
        <source>T, the square of the sum</source>
        <translation>합의 제곱 T</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>표</translation>
    </message>
    <message>
        <source>Take back the last change.</source>
        <translation>마지막 변경을 되돌립니다.</translation>
    </message>
    <message>
        <source>Take the chosen runner out of the race.</source>
        <translation>선택한 주자를 경주에서 뺍니다.</translation>
    </message>
    <message>
        <source>Take the rate from the curvature of the loss.</source>
        <translation>손실의 곡률로 학습률을 정합니다.</translation>
    </message>
    <message>
        <source>Take this page out.</source>
        <translation>이 페이지를 뺍니다.</translation>
    </message>
    <message>
        <source>Take {steps} steps</source>
        <translation>{steps}스텝 실행</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>목푯값</translation>
    </message>
    <message>
        <source>Target: {name}.</source>
        <translation>목푯값: {name}.</translation>
    </message>
    <message>
        <source>Ten times the rate takes a tenth of the steps, until just short of the limit. Click either plot to try a setting.</source>
        <translation>한계 직전까지는 학습률이 열 배이면 스텝 수가 10분의 1입니다. 그래프를 클릭해 그 설정을 시험해 보세요.</translation>
    </message>
    <message>
        <source>Test functions</source>
        <translation>시험 함수</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>텍스트</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>글자 크기</translation>
    </message>
    <message>
        <source>Textbook loop</source>
        <translation>교과서 반복문</translation>
    </message>
    <message>
        <source>That is not where SciPy&apos;s search went: the loss is {ours} here and {theirs} there. A nonlinear model can have several minima.</source>
        <translation>SciPy가 찾아간 곳과 다릅니다. 손실은 여기서 {ours}, 그곳에서 {theirs}입니다. 비선형 모델에는 극소가 여럿일 수 있습니다.</translation>
    </message>
    <message>
        <source>That is right.</source>
        <translation>맞았습니다.</translation>
    </message>
    <message>
        <source>That is too long. Paste the first few thousand steps.</source>
        <translation>너무 깁니다. 처음 몇천 스텝만 붙여넣으세요.</translation>
    </message>
    <message>
        <source>The Hessian is singular at {point}, so Newton has no step.</source>
        <translation>{point}에서 헤세 행렬이 특이행렬이어서 뉴턴법의 스텝이 없습니다.</translation>
    </message>
    <message>
        <source>The Hessian&apos;s eigenvalues</source>
        <translation>헤세 행렬의 고윳값</translation>
    </message>
    <message>
        <source>The Hessian&apos;s κ²</source>
        <translation>헤세 행렬의 κ²</translation>
    </message>
    <message>
        <source>The L1 penalty does not go with constraints. Bound |x| + |y| instead.</source>
        <translation>L1 벌점은 제약 조건과 함께 쓸 수 없습니다. 대신 |x| + |y|에 상한을 두세요.</translation>
    </message>
    <message>
        <source>The LaTeX command {command} cannot be used here.</source>
        <translation>LaTeX의 {command} 명령은 여기에 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>The Wolfe conditions</source>
        <translation>울프 조건</translation>
    </message>
    <message>
        <source>The answer is not unique, because {cause}. The exact one shown is the pseudo-inverse&apos;s; descent may end at another with the same predictions.</source>
        <translation>{cause} 때문에 해가 유일하지 않습니다. 표시된 정확한 해는 유사역행렬로 구한 것이며, 경사하강법은 예측값이 같은 다른 해에서 끝날 수 있습니다.</translation>
    </message>
    <message>
        <source>The answer is not unique: other coefficients give the same predictions.</source>
        <translation>해가 유일하지 않습니다. 다른 계수로도 같은 예측값이 나옵니다.</translation>
    </message>
    <message>
        <source>The automatic rate decays by the cosine schedule, so that training settles.</source>
        <translation>학습이 안정되도록 자동 학습률이 코사인 스케줄에 따라 줄어듭니다.</translation>
    </message>
    <message>
        <source>The automatic rate decays by the cosine schedule, to settle on a kink.</source>
        <translation>꺾인 곳에 안착하도록 자동 학습률이 코사인 스케줄로 줄어듭니다.</translation>
    </message>
    <message>
        <source>The backward pass starts at the end, with a gradient of 1.</source>
        <translation>역전파는 맨 끝에서 그래디언트 1로 시작합니다.</translation>
    </message>
    <message>
        <source>The batch size</source>
        <translation>배치 크기</translation>
    </message>
    <message>
        <source>The batch size k must be from 1 to the number of rows, {rows}, not {size}.</source>
        <translation>배치 크기 k는 1부터 행의 수인 {rows}까지여야 합니다. 입력값은 {size}입니다.</translation>
    </message>
    <message>
        <source>The batches&apos; noise leaves a gap of {gap} from the answer, in standardised units.</source>
        <translation>배치의 잡음 때문에 해와의 차이가 표준화 단위로 {gap}만큼 남습니다.</translation>
    </message>
    <message>
        <source>The best rate</source>
        <translation>최적 학습률</translation>
    </message>
    <message>
        <source>The best step size</source>
        <translation>최적 학습률</translation>
    </message>
    <message>
        <source>The best step size η*</source>
        <translation>최적 학습률 η*</translation>
    </message>
    <message>
        <source>The bowl is so nearly round that momentum’s early swings stay small.</source>
        <translation>그릇이 거의 원형이어서 모멘텀의 초반 진폭이 작습니다.</translation>
    </message>
    <message>
        <source>The brackets of {name} do not pair up into rows.</source>
        <translation>{name}의 괄호가 행 단위로 짝이 맞지 않습니다.</translation>
    </message>
    <message>
        <source>The chain rule: the gradient of {user}, times its slope along {name}.</source>
        <translation>연쇄 법칙: {user}의 그래디언트에 {name}에 대한 국소 미분을 곱합니다.</translation>
    </message>
    <message>
        <source>The chance of an empty Bernoulli batch</source>
        <translation>베르누이 배치가 빌 확률</translation>
    </message>
    <message>
        <source>The choice that is marked as right.</source>
        <translation>정답으로 표시할 선택지입니다.</translation>
    </message>
    <message>
        <source>The chord dips below the graph: f is not convex.</source>
        <translation>현이 그래프 아래로 내려갑니다. f는 볼록하지 않습니다.</translation>
    </message>
    <message>
        <source>The chosen weight&apos;s gradient over the batch</source>
        <translation>고른 가중치의 배치 그래디언트</translation>
    </message>
    <message>
        <source>The coefficients to begin from, in the data&apos;s units.</source>
        <translation>출발할 계수이며, 데이터의 원래 단위입니다.</translation>
    </message>
    <message>
        <source>The colours of the figure.</source>
        <translation>그림의 색상입니다.</translation>
    </message>
    <message>
        <source>The column has {count} such cells.</source>
        <translation>이 열에 이런 셀이 {count}개 있습니다.</translation>
    </message>
    <message>
        <source>The column to predict.</source>
        <translation>예측할 열입니다.</translation>
    </message>
    <message>
        <source>The columns are named by the header.</source>
        <translation>머리글에서 열 이름을 가져왔습니다.</translation>
    </message>
    <message>
        <source>The columns nearly stand in for each other (κ² = {condition} once rescaled), so standardising has decorrelated them too.</source>
        <translation>열들이 서로 거의 겹쳐서(척도 조정 후 κ² = {condition}) 표준화하면서 상관도 제거했습니다.</translation>
    </message>
    <message>
        <source>The columns to predict it from.</source>
        <translation>예측에 쓸 열입니다.</translation>
    </message>
    <message>
        <source>The commas in {name} could part entries or mark decimals. Part all the entries in one way, and write decimals with a point.</source>
        <translation>{name}의 쉼표가 구분자인지 소수점인지 알 수 없습니다. 성분은 한 가지 방법으로 구분하고 소수점은 점으로 쓰세요.</translation>
    </message>
    <message>
        <source>The condition number κ</source>
        <translation>조건수 κ</translation>
    </message>
    <message>
        <source>The condition numbers to show side by side, each at its own η*. Up to six.</source>
        <translation>각자의 η*로 나란히 보여 줄 조건수입니다. 여섯 개까지입니다.</translation>
    </message>
    <message>
        <source>The constraints can have at most {count} characters.</source>
        <translation>제약 조건은 최대 {count}자까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>The constraints&apos; multipliers λ</source>
        <translation>제약 조건의 승수 λ</translation>
    </message>
    <message>
        <source>The contour meets the diamond at a corner, where one weight is exactly 0. Slide L1.</source>
        <translation>등고선이 마름모의 꼭짓점에 닿고, 그곳에서는 가중치 하나가 정확히 0입니다. L1을 움직여 보세요.</translation>
    </message>
    <message>
        <source>The convergence factor ρ(η)</source>
        <translation>수렴 계수 ρ(η)</translation>
    </message>
    <message>
        <source>The coordinates are updated one after the other, so later ones see the new {name}. Compute the whole gradient first, then move them all.</source>
        <translation>좌표를 하나씩 차례로 갱신해서 뒤의 좌표가 새 {name} 값을 씁니다. 그래디언트 전체를 먼저 계산한 뒤 한꺼번에 움직이세요.</translation>
    </message>
    <message>
        <source>The cure: with the best β and η, the long-run factor is (κ − 1)/(κ + 1).</source>
        <translation>해결책입니다. 최적의 β와 η에서 장기 수렴 계수는 (κ − 1)/(κ + 1)입니다.</translation>
    </message>
    <message>
        <source>The curves of the full loss and gradient join {count} of the steps.</source>
        <translation>전체 손실과 기울기 곡선은 {count}개 단계의 값을 이은 것입니다.</translation>
    </message>
    <message>
        <source>The data must be a file&apos;s path, a data frame, or columns by name in a dictionary.</source>
        <translation>데이터는 파일 경로, 데이터프레임, 또는 열 이름을 키로 하는 딕셔너리여야 합니다.</translation>
    </message>
    <message>
        <source>The degree</source>
        <translation>차수</translation>
    </message>
    <message>
        <source>The derivative</source>
        <translation>도함수</translation>
    </message>
    <message>
        <source>The display “{name}” does not answer, so no window can open. Saving a picture needs no display.</source>
        <translation>“{name}” 디스플레이가 응답하지 않아 창을 열 수 없습니다. 그림 저장에는 디스플레이가 필요 없습니다.</translation>
    </message>
    <message>
        <source>The edge of stability</source>
        <translation>안정성의 경계</translation>
    </message>
    <message>
        <source>The end</source>
        <translation>마지막</translation>
    </message>
    <message>
        <source>The ending of “{name}” names no format.</source>
        <translation>“{name}”의 확장자로는 형식을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The entries of {name} do not fill its rows and columns.</source>
        <translation>{name}의 성분 개수가 행과 열의 수에 맞지 않습니다.</translation>
    </message>
    <message>
        <source>The entry is missing.</source>
        <translation>성분이 빠져 있습니다.</translation>
    </message>
    <message>
        <source>The error y</source>
        <translation>오차 y</translation>
    </message>
    <message>
        <source>The estimate&apos;s mean</source>
        <translation>추정량의 평균</translation>
    </message>
    <message>
        <source>The estimate&apos;s variance</source>
        <translation>추정량의 분산</translation>
    </message>
    <message>
        <source>The fewest that reached the goal are in bold.</source>
        <translation>목표에 도달한 것 중 가장 적은 값을 굵게 표시합니다.</translation>
    </message>
    <message>
        <source>The file “{path}” is empty.</source>
        <translation>“{path}” 파일이 비어 있습니다.</translation>
    </message>
    <message>
        <source>The first layer draws straight edges, and each later one bends them further.</source>
        <translation>첫 층은 곧은 경계를 긋고, 뒤의 층은 그것을 차례로 더 구부립니다.</translation>
    </message>
    <message>
        <source>The first weights were so large that the signals explode or saturate.</source>
        <translation>초기 가중치가 너무 커서 신호가 폭발하거나 포화됩니다.</translation>
    </message>
    <message>
        <source>The first weights were so small that the gradients vanish.</source>
        <translation>초기 가중치가 너무 작아 기울기가 소실됩니다.</translation>
    </message>
    <message>
        <source>The fit never sees the hollow points, so their loss can judge it. Click the best degree.</source>
        <translation>속이 빈 점은 적합에 쓰이지 않으므로 그 손실로 적합을 평가할 수 있습니다. 가장 좋은 차수를 클릭하세요.</translation>
    </message>
    <message>
        <source>The flat plane that touches the surface at the current point. Its tilt is ∇f.</source>
        <translation>현재 점에서 곡면에 접하는 평면입니다. 그 기울기가 ∇f입니다.</translation>
    </message>
    <message>
        <source>The formula has no parameter “{name}”.</source>
        <translation>수식에 “{name}” 매개변수가 없습니다.</translation>
    </message>
    <message>
        <source>The formula has too many names: the limit is {limit}.</source>
        <translation>수식에 이름이 너무 많습니다. {limit}개까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>The formula is nested too deeply: the limit is {limit} levels.</source>
        <translation>수식이 너무 깊게 중첩되었습니다. {limit}단계까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>The formula is too involved: its derivatives would be huge.</source>
        <translation>수식이 너무 복잡해 도함수가 지나치게 커집니다.</translation>
    </message>
    <message>
        <source>The formula is too long: the limit is {limit} characters.</source>
        <translation>수식이 너무 깁니다. {limit}자까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>The formula says to minimise, but ascend says to climb.</source>
        <translation>수식은 최소화하라고 하는데 ascend 설정은 올라가라고 합니다.</translation>
    </message>
    <message>
        <source>The formula uses none of its variables: {names}.</source>
        <translation>수식이 변수를 하나도 쓰지 않습니다: {names}.</translation>
    </message>
    <message>
        <source>The forward pass starts from one row, in standardised units.</source>
        <translation>순전파는 표준화한 행 하나에서 시작합니다.</translation>
    </message>
    <message>
        <source>The forward pass starts from the numbers that are given.</source>
        <translation>순전파는 주어진 수에서 시작합니다.</translation>
    </message>
    <message>
        <source>The full batch&apos;s last loss</source>
        <translation>전체 배치의 마지막 손실</translation>
    </message>
    <message>
        <source>The full batch&apos;s loss</source>
        <translation>전체 배치의 손실</translation>
    </message>
    <message>
        <source>The full batch&apos;s steps</source>
        <translation>전체 배치의 스텝 수</translation>
    </message>
    <message>
        <source>The full gradient μ</source>
        <translation>전체 그래디언트 μ</translation>
    </message>
    <message>
        <source>The function that each hidden neuron applies to its weighted sum.</source>
        <translation>각 은닉 뉴런이 가중합에 적용하는 함수입니다.</translation>
    </message>
    <message>
        <source>The function&apos;s value</source>
        <translation>함숫값</translation>
    </message>
    <message>
        <source>The gradient</source>
        <translation>그래디언트</translation>
    </message>
    <message>
        <source>The gradient is the start&apos;s: compute it again in the loop.</source>
        <translation>시작점의 그래디언트를 계속 쓰고 있습니다. 반복문 안에서 다시 계산하세요.</translation>
    </message>
    <message>
        <source>The gradient of the node on show</source>
        <translation>표시 중인 노드의 그래디언트</translation>
    </message>
    <message>
        <source>The gradient vanishes on its way back to the first layer.</source>
        <translation>기울기가 첫 층까지 되돌아가는 동안 소실됩니다.</translation>
    </message>
    <message>
        <source>The gradient&apos;s length</source>
        <translation>그래디언트의 크기</translation>
    </message>
    <message>
        <source>The gradient, momentum and step as arrows, each axis&apos;s rate, and the curvature.</source>
        <translation>그래디언트, 모멘텀, 스텝을 화살표로 그리고 축별 학습률과 곡률을 보여 줍니다.</translation>
    </message>
    <message>
        <source>The gradients must be a table with one row for each data row.</source>
        <translation>그래디언트는 데이터의 행마다 한 행씩 있는 표여야 합니다.</translation>
    </message>
    <message>
        <source>The gradients must be finite numbers, small enough to square.</source>
        <translation>그래디언트는 제곱할 수 있을 만큼 작은 유한한 수여야 합니다.</translation>
    </message>
    <message>
        <source>The highest value on the path</source>
        <translation>경로 위의 최댓값</translation>
    </message>
    <message>
        <source>The hinge and its margin</source>
        <translation>힌지와 마진</translation>
    </message>
    <message>
        <source>The inputs are too large.</source>
        <translation>입력값이 너무 큽니다.</translation>
    </message>
    <message>
        <source>The intercept crawls along a long thin valley. Standardise, and the valley becomes a bowl.</source>
        <translation>절편이 길고 좁은 골짜기를 따라 기어갑니다. 표준화하면 골짜기가 그릇이 됩니다.</translation>
    </message>
    <message>
        <source>The inverse of {name} is not known. For one over it, write 1/{name}(x).</source>
        <translation>{name}의 역함수는 지원하지 않습니다. 역수는 1/{name}(x)처럼 쓰세요.</translation>
    </message>
    <message>
        <source>The lab’s main switch</source>
        <translation>실험실의 주요 선택</translation>
    </message>
    <message>
        <source>The largest stable rate</source>
        <translation>안정한 학습률의 한계</translation>
    </message>
    <message>
        <source>The largest weight&apos;s size</source>
        <translation>가장 큰 가중치의 크기</translation>
    </message>
    <message>
        <source>The layers between the inputs and the output.</source>
        <translation>입력과 출력 사이에 있는 층입니다.</translation>
    </message>
    <message>
        <source>The learning rate. η* is the best, and descent diverges past 2/σ₁².</source>
        <translation>η*가 최적 학습률이고, 2/σ₁²을 넘으면 발산합니다.</translation>
    </message>
    <message>
        <source>The learning rate: how far each step goes for a given slope.</source>
        <translation>같은 기울기에서 한 스텝에 얼마나 멀리 갈지 정합니다.</translation>
    </message>
    <message>
        <source>The least loss</source>
        <translation>최소 손실</translation>
    </message>
    <message>
        <source>The least-squares answer</source>
        <translation>최소제곱해</translation>
    </message>
    <message>
        <source>The length of the weights</source>
        <translation>가중치의 길이</translation>
    </message>
    <message>
        <source>The limit 2/σ₁²</source>
        <translation>한계 2/σ₁²</translation>
    </message>
    <message>
        <source>The line through the curve at x and at x + h.</source>
        <translation>x와 x + h에서 곡선을 지나는 직선입니다.</translation>
    </message>
    <message>
        <source>The list</source>
        <translation>목록</translation>
    </message>
    <message>
        <source>The logarithm has no value left of 0, and a step lands there.</source>
        <translation>로그는 0의 왼쪽에서 값이 없는데, 스텝이 그곳에 닿습니다.</translation>
    </message>
    <message>
        <source>The loss has no value at this point, or is too large.</source>
        <translation>이 점에서는 손실의 값이 없거나 너무 큽니다.</translation>
    </message>
    <message>
        <source>The loss is ½‖Aθ − b‖². Set A’s condition number, or type A and b.</source>
        <translation>손실은 ½‖Aθ − b‖²입니다. A의 조건수를 정하거나 A와 b를 입력하세요.</translation>
    </message>
    <message>
        <source>The loss on the plane that holds most of the path. The strip below shows how far that is from the true loss.</source>
        <translation>경로를 가장 많이 담는 평면 위의 손실입니다. 아래 그래프는 실제 손실과 얼마나 다른지 보여 줍니다.</translation>
    </message>
    <message>
        <source>The loss without the penalty</source>
        <translation>벌점을 뺀 손실</translation>
    </message>
    <message>
        <source>The main plot, one of the others, or all together.</source>
        <translation>주 그래프, 다른 그래프 하나, 또는 전부를 고릅니다.</translation>
    </message>
    <message>
        <source>The map for these settings is not ready yet.</source>
        <translation>이 설정의 지도가 아직 준비되지 않았습니다.</translation>
    </message>
    <message>
        <source>The mean of all the points so far. It settles even while they jump about.</source>
        <translation>지금까지 거친 모든 점의 평균입니다. 점들이 이리저리 뛰어도 평균은 자리를 잡습니다.</translation>
    </message>
    <message>
        <source>The mean of the draws</source>
        <translation>뽑은 값의 평균</translation>
    </message>
    <message>
        <source>The minimum sits on a corner, where y is exactly 0. Raise r until it leaves the corner.</source>
        <translation>최소점이 꼭짓점에 있어서 y 값이 정확히 0입니다. 최소점이 꼭짓점을 떠날 때까지 r 값을 키워 보세요.</translation>
    </message>
    <message>
        <source>The model cannot use “{target}”, which it is to predict.</source>
        <translation>예측할 대상인 “{target}” 열은 모델에 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>The model has no value there.</source>
        <translation>그곳에서는 모델의 값이 없습니다.</translation>
    </message>
    <message>
        <source>The model has nothing to fit: every name in it is a column.</source>
        <translation>모델의 모든 이름이 열이어서 적합할 계수가 없습니다.</translation>
    </message>
    <message>
        <source>The model predicts “{named}”, but the target is “{target}”.</source>
        <translation>모델은 “{named}” 열을 예측하지만, 목푯값은 “{target}” 열입니다.</translation>
    </message>
    <message>
        <source>The model uses no column of the table. Its columns are: {names}.</source>
        <translation>모델이 표의 열을 하나도 쓰지 않습니다. 표의 열: {names}.</translation>
    </message>
    <message>
        <source>The model&apos;s data lie far from 0, so standardising has centred them inside it.</source>
        <translation>데이터가 0에서 멀리 떨어져 있어, 표준화하면서 모델 안에서 중심을 옮겼습니다.</translation>
    </message>
    <message>
        <source>The moment of the run to show.</source>
        <translation>실행 중 어느 시점을 보여 줄지 정합니다.</translation>
    </message>
    <message>
        <source>The most steps that a run may take.</source>
        <translation>한 실행의 최대 스텝 수입니다.</translation>
    </message>
    <message>
        <source>The name of the whole lesson.</source>
        <translation>수업 전체의 이름입니다.</translation>
    </message>
    <message>
        <source>The names of the runs and lines.</source>
        <translation>실행과 선의 이름입니다.</translation>
    </message>
    <message>
        <source>The next step&apos;s move</source>
        <translation>다음 스텝의 이동량</translation>
    </message>
    <message>
        <source>The noise floor</source>
        <translation>잡음 바닥</translation>
    </message>
    <message>
        <source>The number of rows</source>
        <translation>행의 수</translation>
    </message>
    <message>
        <source>The number of weights and biases</source>
        <translation>가중치와 편향의 수</translation>
    </message>
    <message>
        <source>The optimizer&apos;s own settings.</source>
        <translation>이 최적화 방법만의 설정값입니다.</translation>
    </message>
    <message>
        <source>The optimum is where a contour of the loss touches the penalty&apos;s circle. Slide L2.</source>
        <translation>최적해는 손실의 등고선이 벌점의 원에 닿는 곳입니다. L2를 움직여 보세요.</translation>
    </message>
    <message>
        <source>The optimum&apos;s {name} loss</source>
        <translation>최적해의 {name} 손실</translation>
    </message>
    <message>
        <source>The packed numbers in {key} are damaged.</source>
        <translation>{key}의 압축된 숫자가 손상되었습니다.</translation>
    </message>
    <message>
        <source>The page&apos;s heading.</source>
        <translation>페이지의 제목입니다.</translation>
    </message>
    <message>
        <source>The parabola that bounds f</source>
        <translation>f의 한계가 되는 포물선</translation>
    </message>
    <message>
        <source>The partial derivative for {names} is wrong; the rest are right.</source>
        <translation>{names}에 대한 편미분이 틀렸습니다. 나머지는 맞습니다.</translation>
    </message>
    <message>
        <source>The path is a projection.</source>
        <translation>경로는 정사영입니다.</translation>
    </message>
    <message>
        <source>The penalty holds the weights back.</source>
        <translation>벌점이 가중치를 억누르고 있습니다.</translation>
    </message>
    <message>
        <source>The percentage classified rightly</source>
        <translation>바르게 분류한 비율(%)</translation>
    </message>
    <message>
        <source>The percentage of runs that end lower</source>
        <translation>더 낮게 끝난 실행의 백분율</translation>
    </message>
    <message>
        <source>The percentage right under the squared error</source>
        <translation>제곱 오차로 바르게 분류한 비율(%)</translation>
    </message>
    <message>
        <source>The plane holds {share:.0%} of the path&apos;s variance.</source>
        <translation>이 평면이 담은 경로의 분산: {share:.0%}</translation>
    </message>
    <message>
        <source>The point</source>
        <translation>현재 점</translation>
    </message>
    <message>
        <source>The rate</source>
        <translation>학습률</translation>
    </message>
    <message>
        <source>The rate is just past its limit, so each step overshoots by more. Slide it below the mark.</source>
        <translation>학습률이 한계를 살짝 넘어 스텝마다 더 많이 지나칩니다. 눈금 아래로 낮춰 보세요.</translation>
    </message>
    <message>
        <source>The rate is small: the stability limit here is {limit}.</source>
        <translation>학습률이 작습니다. 이곳의 안정 한계는 {limit}입니다.</translation>
    </message>
    <message>
        <source>The rate is stable here, so this overshoot should pass.</source>
        <translation>여기서는 학습률이 안정하므로 지나침은 곧 잦아들 것입니다.</translation>
    </message>
    <message>
        <source>The rate is too large.</source>
        <translation>학습률이 너무 큽니다.</translation>
    </message>
    <message>
        <source>The rate is too large: near the start, the stability limit is {limit}.</source>
        <translation>학습률이 너무 큽니다. 시작점 근처의 안정 한계는 {limit}입니다.</translation>
    </message>
    <message>
        <source>The rate is too large: rates below {limit} are stable.</source>
        <translation>학습률이 너무 큽니다. {limit}보다 작아야 안정합니다.</translation>
    </message>
    <message>
        <source>The rate {rate} is smaller than it need be.</source>
        <translation>학습률({rate})이 필요 이상으로 작습니다.</translation>
    </message>
    <message>
        <source>The rate {rate} is too large: the largest stable rate is {limit}.</source>
        <translation>학습률({rate})이 너무 큽니다. 안정한 학습률의 한계는 {limit}입니다.</translation>
    </message>
    <message>
        <source>The reference is a local answer: SciPy&apos;s search from the same start. Another start may find a better one.</source>
        <translation>기준값은 국소 해로, 같은 시작점에서 SciPy가 찾은 것입니다. 다른 시작점에서는 더 좋은 해가 나올 수 있습니다.</translation>
    </message>
    <message>
        <source>The region is empty: no point meets every constraint.</source>
        <translation>영역이 비어 있습니다. 모든 제약 조건을 만족하는 점이 없습니다.</translation>
    </message>
    <message>
        <source>The region seems empty: no point was found that meets every constraint.</source>
        <translation>영역이 비어 있는 것 같습니다. 모든 제약 조건을 만족하는 점을 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>The row of the file where the table starts.</source>
        <translation>파일에서 표가 시작되는 행입니다.</translation>
    </message>
    <message>
        <source>The row that backpropagation follows, from 1.</source>
        <translation>역전파로 따라갈 행입니다. 1부터 셉니다.</translation>
    </message>
    <message>
        <source>The rows of {name} differ in length: row 1 has {first}, but row {row} has {count}.</source>
        <translation>{name}의 행 길이가 다릅니다. 1행은 {first}개인데 {row}행은 {count}개입니다.</translation>
    </message>
    <message>
        <source>The rows on or inside the margin</source>
        <translation>마진 위나 안쪽에 있는 행의 수</translation>
    </message>
    <message>
        <source>The rows that are misclassified</source>
        <translation>오분류된 행의 수</translation>
    </message>
    <message>
        <source>The rule gives no number for the step from {point}.</source>
        <translation>{point}에서는 이 규칙으로 스텝을 계산할 수 없습니다.</translation>
    </message>
    <message>
        <source>The rule of {name}</source>
        <translation>{name}의 규칙</translation>
    </message>
    <message>
        <source>The rule that turns gradients into steps.</source>
        <translation>그래디언트로 스텝을 정하는 규칙입니다.</translation>
    </message>
    <message>
        <source>The rule&apos;s own equations give no step there, so check them.</source>
        <translation>규칙의 식이 그곳에서 스텝을 만들지 않으니 식을 확인하세요.</translation>
    </message>
    <message>
        <source>The run ends here. Go to an earlier step to see {name} move.</source>
        <translation>실행은 여기서 끝납니다. {name}의 갱신을 보려면 앞 스텝으로 가세요.</translation>
    </message>
    <message>
        <source>The run in focus has no line search to show.</source>
        <translation>선택한 실행에는 보여 줄 직선 탐색이 없습니다.</translation>
    </message>
    <message>
        <source>The running average</source>
        <translation>누적 평균</translation>
    </message>
    <message>
        <source>The same seed gives the same draws.</source>
        <translation>시드가 같으면 같은 배치가 뽑힙니다.</translation>
    </message>
    <message>
        <source>The same seed gives the same noise.</source>
        <translation>시드가 같으면 같은 잡음이 나옵니다.</translation>
    </message>
    <message>
        <source>The same seed gives the same points.</source>
        <translation>시드가 같으면 같은 점이 나옵니다.</translation>
    </message>
    <message>
        <source>The same seed gives the same random directions.</source>
        <translation>시드가 같으면 무작위 방향도 같습니다.</translation>
    </message>
    <message>
        <source>The same seed holds out the same rows, and gives a network the same first weights.</source>
        <translation>시드가 같으면 같은 행을 떼어 두고, 신경망의 초기 가중치도 같습니다.</translation>
    </message>
    <message>
        <source>The same start and 50 steps, each at its best step size.</source>
        <translation>같은 시작점에서 각자의 최적 학습률로 50스텝씩 갑니다.</translation>
    </message>
    <message>
        <source>The same start, rate and optimizer, reading every row at every step.</source>
        <translation>시작점, 학습률, 최적화 방법은 같고 스텝마다 모든 행을 읽습니다.</translation>
    </message>
    <message>
        <source>The scale beside a map.</source>
        <translation>지도 옆의 눈금입니다.</translation>
    </message>
    <message>
        <source>The secant&apos;s slope</source>
        <translation>할선의 기울기</translation>
    </message>
    <message>
        <source>The secant&apos;s width h</source>
        <translation>할선의 폭 h</translation>
    </message>
    <message>
        <source>The second curve is what the barrier method descends. Play it: as μ shrinks, it closes onto f.</source>
        <translation>둘째 곡선은 장벽법이 내려가는 함수입니다. 재생해 보세요. μ가 줄면 이 곡선이 f에 가까워집니다.</translation>
    </message>
    <message>
        <source>The second moment</source>
        <translation>이차 적률</translation>
    </message>
    <message>
        <source>The setting along the horizontal axis. Moving a setting&apos;s slider picks it too.</source>
        <translation>가로축에 놓을 설정입니다. 설정의 슬라이더를 움직여도 그 설정이 선택됩니다.</translation>
    </message>
    <message>
        <source>The share of Newton&apos;s step that is taken.</source>
        <translation>뉴턴 스텝 가운데 실제로 밟는 비율입니다.</translation>
    </message>
    <message>
        <source>The share of the distance left</source>
        <translation>남은 거리의 비율</translation>
    </message>
    <message>
        <source>The share of the first distance to get within, for the count of steps needed.</source>
        <translation>필요한 스텝 수를 셀 때, 처음 거리의 몇 배 안으로 들어와야 하는지 정합니다.</translation>
    </message>
    <message>
        <source>The share of the first slope that may be left after a step. It must exceed c₁.</source>
        <translation>스텝 뒤에 남아도 되는, 처음 경사에 대한 비율입니다. c₁보다 커야 합니다.</translation>
    </message>
    <message>
        <source>The share of the gain that the slope promises which a step must deliver.</source>
        <translation>경사로 예상한 감소량 가운데 스텝이 반드시 이루어야 하는 비율입니다.</translation>
    </message>
    <message>
        <source>The share of the last step that carries on.</source>
        <translation>지난 스텝에서 이어받는 비율입니다.</translation>
    </message>
    <message>
        <source>The share of the rows that is held out of the fit, to judge it by.</source>
        <translation>적합에 쓰지 않고 평가용으로 떼어 두는 행의 비율입니다.</translation>
    </message>
    <message>
        <source>The sharpness</source>
        <translation>날카로움</translation>
    </message>
    <message>
        <source>The sharpness rises to 2/lr and hovers there, while the loss falls in bursts. Move the rate, and it follows.</source>
        <translation>날카로움은 2/lr까지 올라 그 근처에 머물고, 손실은 출렁이며 줄어듭니다. 학습률을 바꾸면 날카로움도 따라갑니다.</translation>
    </message>
    <message>
        <source>The side plot shades the steps that gain enough and end on a gentler slope. Lower c₂ to narrow it.</source>
        <translation>옆 그림에서 칠한 곳은 충분히 줄어들고 경사도 완만해지는 보폭입니다. c₂를 낮추면 좁아집니다.</translation>
    </message>
    <message>
        <source>The sign is flipped: your steps go the opposite way.</source>
        <translation>부호가 뒤집혔습니다. 스텝이 반대 방향으로 갑니다.</translation>
    </message>
    <message>
        <source>The size of the first layer&apos;s gradient</source>
        <translation>첫 층 그래디언트의 크기</translation>
    </message>
    <message>
        <source>The size of {name} must be one or two whole numbers.</source>
        <translation>{name}의 크기는 정수 한 개나 두 개여야 합니다.</translation>
    </message>
    <message>
        <source>The slope has all but gone.</source>
        <translation>기울기가 거의 사라졌습니다.</translation>
    </message>
    <message>
        <source>The slope never shrinks near the point, so a fixed rate hops across it for ever.</source>
        <translation>꺾인 점 근처에서도 기울기가 줄지 않아, 학습률이 일정하면 끝없이 넘나듭니다.</translation>
    </message>
    <message>
        <source>The slope test passes while x is still 0.017.</source>
        <translation>x가 아직 0.017인데도 정지 기준을 만족합니다.</translation>
    </message>
    <message>
        <source>The slope vanishes at 0, yet the curve goes on falling.</source>
        <translation>0에서 기울기가 사라지지만 곡선은 계속 내려갑니다.</translation>
    </message>
    <message>
        <source>The smooth path that descent approaches as its rate shrinks.</source>
        <translation>학습률이 작아질수록 하강 경로가 다가가는 매끄러운 경로입니다.</translation>
    </message>
    <message>
        <source>The stage of backpropagation to show, from 1.</source>
        <translation>보여 줄 역전파의 단계입니다. 1부터 셉니다.</translation>
    </message>
    <message>
        <source>The standard deviation of the points&apos; scatter.</source>
        <translation>점들이 흩어진 정도의 표준편차입니다.</translation>
    </message>
    <message>
        <source>The start</source>
        <translation>시작</translation>
    </message>
    <message>
        <source>The start is a saddle point, with no slope to follow.</source>
        <translation>시작점이 안장점이어서 따라갈 기울기가 없습니다.</translation>
    </message>
    <message>
        <source>The start is already a maximum.</source>
        <translation>시작점이 이미 극대점입니다.</translation>
    </message>
    <message>
        <source>The start is already a minimum.</source>
        <translation>시작점이 이미 극소점입니다.</translation>
    </message>
    <message>
        <source>The start is already a solution, so nothing moves.</source>
        <translation>시작점이 이미 해이므로 움직이지 않습니다.</translation>
    </message>
    <message>
        <source>The start is on a flat spot, with no slope to follow.</source>
        <translation>시작점이 평평한 곳이어서 따라갈 기울기가 없습니다.</translation>
    </message>
    <message>
        <source>The start must be made of finite numbers.</source>
        <translation>시작점은 유한한 수로 이루어져야 합니다.</translation>
    </message>
    <message>
        <source>The start needs one number for each of: {names}.</source>
        <translation>시작점에는 다음 각각의 값이 필요합니다: {names}.</translation>
    </message>
    <message>
        <source>The start needs {count} pairs (W, b): one for each hidden layer, and one for the output.</source>
        <translation>시작값에는 (W, b) 쌍이 {count}개 필요합니다. 은닉층마다 하나, 출력층에 하나입니다.</translation>
    </message>
    <message>
        <source>The start&apos;s {name}.</source>
        <translation>시작점의 {name} 값입니다.</translation>
    </message>
    <message>
        <source>The steep direction limits the rate, and the shallow one then crawls.</source>
        <translation>가파른 방향이 학습률을 제한하므로 완만한 방향은 느리게 기어갑니다.</translation>
    </message>
    <message>
        <source>The steps keep jumping about, but their running average closes in on the minimum.</source>
        <translation>스텝은 계속 이리저리 뛰지만, 누적 평균은 최솟값에 다가갑니다.</translation>
    </message>
    <message>
        <source>The stopping threshold</source>
        <translation>정지 기준</translation>
    </message>
    <message>
        <source>The stopping threshold, {eps}, is too loose.</source>
        <translation>정지 기준({eps})이 너무 느슨합니다.</translation>
    </message>
    <message>
        <source>The strip colours each start by the minimum that it reaches. Raise the rate, and starts leap into other valleys.</source>
        <translation>띠의 색은 각 시작점이 도달하는 극소점을 나타냅니다. 학습률을 높이면 다른 골짜기로 건너뜁니다.</translation>
    </message>
    <message>
        <source>The sweep for these settings is not ready yet.</source>
        <translation>이 설정의 학습률 탐색이 아직 끝나지 않았습니다.</translation>
    </message>
    <message>
        <source>The table has no row {row}.</source>
        <translation>표에 {row}행이 없습니다.</translation>
    </message>
    <message>
        <source>The table&apos;s rows were read as columns.</source>
        <translation>표의 행을 열로 읽었습니다.</translation>
    </message>
    <message>
        <source>The two coordinates to look along.</source>
        <translation>살펴볼 두 좌표입니다.</translation>
    </message>
    <message>
        <source>The two directions along which the loss is drawn, through the end of the run.</source>
        <translation>실행의 끝점을 지나며 손실을 그릴 두 방향입니다.</translation>
    </message>
    <message>
        <source>The two features that the data is drawn along.</source>
        <translation>데이터를 그릴 두 특성입니다.</translation>
    </message>
    <message>
        <source>The uniform variance</source>
        <translation>균등 추출의 분산</translation>
    </message>
    <message>
        <source>The update: the optimizer&apos;s own rule decides how {name} moves.</source>
        <translation>갱신: {name}의 이동량은 최적화 방법의 규칙이 정합니다.</translation>
    </message>
    <message>
        <source>The update: {name} takes a step against its gradient.</source>
        <translation>갱신: {name}의 값을 그래디언트의 반대 방향으로 옮깁니다.</translation>
    </message>
    <message>
        <source>The update: {name} takes a step along its gradient.</source>
        <translation>갱신: {name}의 값을 그래디언트 방향으로 옮깁니다.</translation>
    </message>
    <message>
        <source>The validation loss</source>
        <translation>검증 손실</translation>
    </message>
    <message>
        <source>The valley is easy to find and slow to follow. Try momentum.</source>
        <translation>골짜기를 찾기는 쉽지만 따라가기는 느립니다. 모멘텀을 써 보세요.</translation>
    </message>
    <message>
        <source>The value of the node on show</source>
        <translation>표시 중인 노드의 값</translation>
    </message>
    <message>
        <source>The value where it ended.</source>
        <translation>끝난 곳의 함숫값입니다.</translation>
    </message>
    <message>
        <source>The variable or weight whose update ends backpropagation.</source>
        <translation>역전파의 끝에서 갱신할 변수 또는 가중치입니다.</translation>
    </message>
    <message>
        <source>The variable {name} is listed twice.</source>
        <translation>{name} 변수가 두 번 나옵니다.</translation>
    </message>
    <message>
        <source>The variance of the draws</source>
        <translation>뽑은 값의 분산</translation>
    </message>
    <message>
        <source>The variance with replacement</source>
        <translation>복원 추출의 분산</translation>
    </message>
    <message>
        <source>The verdict</source>
        <translation>판정</translation>
    </message>
    <message>
        <source>The wall thins as μ shrinks, and the optimum moves from the middle of the region to its edge.</source>
        <translation>μ가 줄면 벽이 얇아지고, 최적점은 영역의 가운데에서 가장자리로 옮겨 갑니다.</translation>
    </message>
    <message>
        <source>The way that a step goes from each point.</source>
        <translation>각 점에서 스텝이 향하는 방향입니다.</translation>
    </message>
    <message>
        <source>The worked step</source>
        <translation>스텝 풀이</translation>
    </message>
    <message>
        <source>The {lab} lab could not be restored: {reason}</source>
        <translation>{lab} 실험실을 복구할 수 없습니다: {reason}</translation>
    </message>
    <message>
        <source>The “...” stands for rows that were not printed. Print them all.</source>
        <translation>“...”은 출력되지 않은 행을 뜻합니다. 모두 출력하세요.</translation>
    </message>
    <message>
        <source>Theory</source>
        <translation>이론</translation>
    </message>
    <message>
        <source>There are no numbers here. Paste one point on each line.</source>
        <translation>숫자가 없습니다. 한 줄에 점 하나씩 붙여넣으세요.</translation>
    </message>
    <message>
        <source>There are no points to check.</source>
        <translation>검사할 점이 없습니다.</translation>
    </message>
    <message>
        <source>There are no rows of numbers in this table.</source>
        <translation>이 표에는 숫자로 된 행이 없습니다.</translation>
    </message>
    <message>
        <source>There are {rows:,} rows: one loss is a sum over them, and one a mean.</source>
        <translation>행이 {rows:,}개인데, 한쪽 손실은 합이고 다른 쪽은 평균입니다.</translation>
    </message>
    <message>
        <source>There can be at most {count} constraints.</source>
        <translation>제약 조건은 최대 {count}개까지 둘 수 있습니다.</translation>
    </message>
    <message>
        <source>There is no coefficient “{name}”.</source>
        <translation>“{name}” 계수가 없습니다.</translation>
    </message>
    <message>
        <source>There is no column of numbers left to be the target.</source>
        <translation>목푯값으로 쓸 숫자 열이 남아 있지 않습니다.</translation>
    </message>
    <message>
        <source>There is no column {position}: positions run from 0 to {last}.</source>
        <translation>{position}번 열은 없습니다. 위치는 0부터 {last}까지입니다.</translation>
    </message>
    <message>
        <source>There is no column “{name}”.</source>
        <translation>“{name}” 열이 없습니다.</translation>
    </message>
    <message>
        <source>There is no display to open a window on. The subcommands need none: gdviz --help</source>
        <translation>창을 열 디스플레이가 없습니다. 하위 명령은 디스플레이 없이 실행됩니다: gdviz --help</translation>
    </message>
    <message>
        <source>There is no file “{name}”.</source>
        <translation>“{name}” 파일이 없습니다.</translation>
    </message>
    <message>
        <source>There is no function “{name}”.</source>
        <translation>“{name}” 함수는 없습니다.</translation>
    </message>
    <message>
        <source>There is no header, so the columns were given names.</source>
        <translation>머리글이 없어 열에 이름을 붙였습니다.</translation>
    </message>
    <message>
        <source>There is no key “{key}”.</source>
        <translation>“{key}” 키는 없습니다.</translation>
    </message>
    <message>
        <source>There is no lab “{name}”.</source>
        <translation>“{name}” 실험실은 없습니다.</translation>
    </message>
    <message>
        <source>There is no plot “{name}” here.</source>
        <translation>여기에는 “{name}” 그래프가 없습니다.</translation>
    </message>
    <message>
        <source>There is no setting “standardise”.</source>
        <translation>“standardise”라는 설정은 없습니다.</translation>
    </message>
    <message>
        <source>There is no setting “{name}”.</source>
        <translation>“{name}” 설정은 없습니다.</translation>
    </message>
    <message>
        <source>There is no step to show here.</source>
        <translation>여기에는 보여 줄 스텝이 없습니다.</translation>
    </message>
    <message>
        <source>There is no variable in this formula. Use one, such as x.</source>
        <translation>수식에 변수가 없습니다. x 같은 변수를 쓰세요.</translation>
    </message>
    <message>
        <source>There is no variable or weight “{name}”.</source>
        <translation>“{name}” 이름의 변수나 가중치가 없습니다.</translation>
    </message>
    <message>
        <source>There is no worksheet “{name}”.</source>
        <translation>“{name}” 워크시트가 없습니다.</translation>
    </message>
    <message>
        <source>There is nothing to fit: choose a feature or an intercept.</source>
        <translation>적합할 것이 없습니다. 특성이나 절편을 고르세요.</translation>
    </message>
    <message>
        <source>There is nothing to paste: copy some cells first.</source>
        <translation>붙여넣을 것이 없습니다. 먼저 셀을 복사하세요.</translation>
    </message>
    <message>
        <source>There is one output for each class, and its square maps that class&apos;s probability.</source>
        <translation>클래스마다 출력이 하나씩 있고, 그 네모는 해당 클래스의 확률 지도입니다.</translation>
    </message>
    <message>
        <source>There is {name}, but no variable numbered 1.</source>
        <translation>{name} 변수는 있지만 1번 변수가 없습니다.</translation>
    </message>
    <message>
        <source>These numbers are in standardised units.</source>
        <translation>이 값들은 표준화한 단위입니다.</translation>
    </message>
    <message>
        <source>These paths are too long to keep. Lower the step limit to {count} or less.</source>
        <translation>경로가 너무 길어 보관할 수 없습니다. 스텝 한도를 {count} 이하로 낮추세요.</translation>
    </message>
    <message>
        <source>These runs are so long that only {count} were made.</source>
        <translation>실행이 너무 길어 {count}번만 했습니다.</translation>
    </message>
    <message>
        <source>These three learn the curvature from gradients alone. Compare their work under Results.</source>
        <translation>이 셋은 기울기만으로 곡률을 배웁니다. 결과에서 계산량을 비교해 보세요.</translation>
    </message>
    <message>
        <source>This batch is empty: no row was drawn.</source>
        <translation>빈 배치입니다. 뽑힌 행이 없습니다.</translation>
    </message>
    <message>
        <source>This bracket does not match the one that it closes.</source>
        <translation>여는 괄호와 모양이 다릅니다.</translation>
    </message>
    <message>
        <source>This bracket is never closed.</source>
        <translation>닫는 괄호가 없습니다.</translation>
    </message>
    <message>
        <source>This bracket was never opened.</source>
        <translation>여는 괄호가 없습니다.</translation>
    </message>
    <message>
        <source>This can be read in two ways. Part constraints with “;”: 0 &lt;= x &lt;= 1; y &lt;= 1.</source>
        <translation>두 가지로 읽힐 수 있습니다. 제약 조건은 “;”로 구분하세요: 0 &lt;= x &lt;= 1; y &lt;= 1.</translation>
    </message>
    <message>
        <source>This chord stays above the graph, as all do if f is convex.</source>
        <translation>이 현은 그래프 위에 있습니다. f가 볼록하면 모든 현이 그렇습니다.</translation>
    </message>
    <message>
        <source>This counts the data alone. A model needs memory too.</source>
        <translation>데이터만 계산한 값입니다. 모델에도 메모리가 필요합니다.</translation>
    </message>
    <message>
        <source>This divides by zero.</source>
        <translation>0으로 나누고 있습니다.</translation>
    </message>
    <message>
        <source>This file is not {name} text. Choose another encoding.</source>
        <translation>이 파일은 {name} 텍스트가 아닙니다. 다른 인코딩을 고르세요.</translation>
    </message>
    <message>
        <source>This fit needs a coefficient beyond the range 1e-308 to 1e308. Count from a nearer origin, as in a exp(b (x - 2000)).</source>
        <translation>이 적합에는 1e-308~1e308 범위를 벗어나는 계수가 필요합니다. a exp(b (x - 2000))처럼 더 가까운 원점을 쓰세요.</translation>
    </message>
    <message>
        <source>This formula is too large to draw: it has {count} names and operations, and the limit is {limit}.</source>
        <translation>수식이 너무 커서 그릴 수 없습니다. 이름과 연산이 모두 {count}개인데, 한도는 {limit}개입니다.</translation>
    </message>
    <message>
        <source>This function returns nothing.</source>
        <translation>이 함수는 아무 값도 반환하지 않습니다.</translation>
    </message>
    <message>
        <source>This has too many parts: the limit is {limit}.</source>
        <translation>항이 너무 많습니다. {limit}개까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>This is not a file.</source>
        <translation>파일이 아닙니다.</translation>
    </message>
    <message>
        <source>This is not a lesson: it has no pages.</source>
        <translation>수업 파일이 아닙니다. 페이지가 없습니다.</translation>
    </message>
    <message>
        <source>This is not a lesson: {reason}</source>
        <translation>수업 파일이 아닙니다: {reason}</translation>
    </message>
    <message>
        <source>This is not a real number.</source>
        <translation>실수가 아닙니다.</translation>
    </message>
    <message>
        <source>This is not a scene file: {reason}</source>
        <translation>장면 파일이 아닙니다: {reason}</translation>
    </message>
    <message>
        <source>This is not a table that gdviz can read. Save it as CSV or .xlsx.</source>
        <translation>gdviz가 읽을 수 있는 표가 아닙니다. CSV나 .xlsx로 저장하세요.</translation>
    </message>
    <message>
        <source>This is not a table: one line has over a million characters.</source>
        <translation>표가 아닙니다. 백만 자가 넘는 줄이 있습니다.</translation>
    </message>
    <message>
        <source>This is not a workbook, or it is damaged or has a password. Save it again.</source>
        <translation>통합 문서가 아니거나, 손상되었거나 암호가 걸려 있습니다. 다시 저장하세요.</translation>
    </message>
    <message>
        <source>This loss has no delta. Did you mean the loss huber?</source>
        <translation>이 손실에는 delta가 없습니다. huber 손실을 뜻했나요?</translation>
    </message>
    <message>
        <source>This model has no weight to penalise.</source>
        <translation>이 모델에는 벌점을 줄 가중치가 없습니다.</translation>
    </message>
    <message>
        <source>This network and batch size can take at most {limit:,} steps. Lower the step limit, or use smaller batches.</source>
        <translation>이 신경망과 배치 크기로는 최대 {limit:,}스텝까지 실행할 수 있습니다. 스텝 한도를 낮추거나 배치를 줄이세요.</translation>
    </message>
    <message>
        <source>This network has {count:,} weights and biases, and the limit is {limit:,}.</source>
        <translation>이 신경망의 가중치와 편향은 {count:,}개인데, 한도는 {limit:,}개입니다.</translation>
    </message>
    <message>
        <source>This network is too large to draw: the limit is {limit} neurons in a layer, and as many inputs.</source>
        <translation>신경망이 너무 커서 그릴 수 없습니다. 한 층의 뉴런과 입력은 각각 {limit}개까지입니다.</translation>
    </message>
    <message>
        <source>This number is too large to compute with.</source>
        <translation>계산하기에 너무 큰 수입니다.</translation>
    </message>
    <message>
        <source>This number is too small to compute with.</source>
        <translation>계산하기에 너무 작은 수입니다.</translation>
    </message>
    <message>
        <source>This optimizer has no limit like 2/lr.</source>
        <translation>이 옵티마이저에는 2/lr 같은 한계가 없습니다.</translation>
    </message>
    <message>
        <source>This optimizer or loss has no largest stable rate.</source>
        <translation>이 최적화 방법이나 손실에는 안정한 학습률의 한계가 없습니다.</translation>
    </message>
    <message>
        <source>This optimizer&apos;s steps do not shrink enough as it nears the answer.</source>
        <translation>이 최적화 방법은 해에 다가가도 보폭이 충분히 줄지 않습니다.</translation>
    </message>
    <message>
        <source>This page needs JavaScript, and a browser from 2023 or later.</source>
        <translation>이 페이지를 보려면 JavaScript와 2023년 이후의 브라우저가 필요합니다.</translation>
    </message>
    <message>
        <source>This plot has no flat axes to name or to limit.</source>
        <translation>이 그래프에는 이름이나 범위를 정할 평면 축이 없습니다.</translation>
    </message>
    <message>
        <source>This rule scales the axes unequally. Gradient descent does not.</source>
        <translation>이 규칙은 축마다 보폭을 다르게 조정합니다. 경사하강법은 그렇지 않습니다.</translation>
    </message>
    <message>
        <source>This run has steps 0 to {last}.</source>
        <translation>이 실행의 스텝은 0부터 {last}까지입니다.</translation>
    </message>
    <message>
        <source>This run is too long to read at once. Read a part of its steps.</source>
        <translation>이 실행은 너무 길어 한 번에 읽을 수 없습니다. 스텝의 일부만 읽으세요.</translation>
    </message>
    <message>
        <source>This run standardises or draws minibatches. For the numbers that plain code gives, turn on the textbook loop and use every row.</source>
        <translation>이 실행은 표준화를 하거나 미니배치를 뽑습니다. 기본 코드와 같은 값을 얻으려면 교과서 반복문을 켜고 모든 행을 쓰세요.</translation>
    </message>
    <message>
        <source>This step</source>
        <translation>이 스텝</translation>
    </message>
    <message>
        <source>This step&apos;s number</source>
        <translation>현재 스텝 번호</translation>
    </message>
    <message>
        <source>This sum is too long: written out, it can have {limit:,} symbols.</source>
        <translation>합이 너무 깁니다. 풀어 썼을 때 기호 {limit:,}개까지 가능합니다.</translation>
    </message>
    <message>
        <source>This table is too large: gdviz reads up to {limit}.</source>
        <translation>표가 너무 큽니다. gdviz는 {limit}까지 읽습니다.</translation>
    </message>
    <message>
        <source>This workbook has a password. Save a copy without one.</source>
        <translation>암호가 걸린 통합 문서입니다. 암호 없이 사본을 저장하세요.</translation>
    </message>
    <message>
        <source>Three classes</source>
        <translation>클래스 세 개</translation>
    </message>
    <message>
        <source>Three optimizers on one loss. Tune gives each its best rate.</source>
        <translation>하나의 손실에서 세 가지 최적화 방법이 겨룹니다. 조정을 누르면 저마다 최적 학습률을 찾습니다.</translation>
    </message>
    <message>
        <source>Tick at least one feature.</source>
        <translation>특성을 하나 이상 선택하세요.</translation>
    </message>
    <message>
        <source>Tick every column of numbers, or none.</source>
        <translation>숫자 열을 모두 선택하거나 모두 해제합니다.</translation>
    </message>
    <message>
        <source>Tilt</source>
        <translation>높이각</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>제목</translation>
    </message>
    <message>
        <source>Title, axes and notes…</source>
        <translation>제목, 축, 주석…</translation>
    </message>
    <message>
        <source>To find a maximum, type the formula alone and turn on “ascend”.</source>
        <translation>최댓값을 찾으려면 수식만 입력하고 “경사상승”을 켜세요.</translation>
    </message>
    <message>
        <source>To fit dates or times, turn them into a count of days or seconds.</source>
        <translation>날짜나 시각을 쓰려면 일수나 초 수로 바꾸세요.</translation>
    </message>
    <message>
        <source>To multiply, put * before the bracket.</source>
        <translation>곱하려면 괄호 앞에 *를 넣으세요.</translation>
    </message>
    <message>
        <source>Too large a rate pushes neurons below zero on every row, where no gradient can bring them back. Lower the rate.</source>
        <translation>학습률이 너무 크면 뉴런이 모든 행에서 0 아래로 밀려나고, 어떤 기울기로도 되살릴 수 없습니다. 학습률을 낮춰 보세요.</translation>
    </message>
    <message>
        <source>Too large a rate threw it there.</source>
        <translation>학습률이 너무 커서 그곳까지 튕겨 나갔습니다.</translation>
    </message>
    <message>
        <source>Traditional Chinese (Big5)</source>
        <translation>중국어 번체(Big5)</translation>
    </message>
    <message>
        <source>Transparent</source>
        <translation>투명</translation>
    </message>
    <message>
        <source>Transparent, for dark slides</source>
        <translation>투명(어두운 슬라이드용)</translation>
    </message>
    <message>
        <source>Trial points, a simplex, a trust region or Newton&apos;s local quadratic.</source>
        <translation>시험점, 심플렉스, 신뢰 영역 또는 뉴턴법의 이차 근사입니다.</translation>
    </message>
    <message>
        <source>Trust region</source>
        <translation>신뢰 영역</translation>
    </message>
    <message>
        <source>Trusts the local quadratic within a circle, which grows while it predicts well.</source>
        <translation>원 안에서만 이차 근사를 믿습니다. 예측이 잘 맞는 동안 원이 커집니다.</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>직접 해 보세요</translation>
    </message>
    <message>
        <source>Tumbles a simplex downhill by comparing values, with no gradient at all.</source>
        <translation>그래디언트 없이 함숫값만 비교하며 심플렉스를 굴려 내려갑니다.</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>조정</translation>
    </message>
    <message>
        <source>Tuned momentum&apos;s long-run factor</source>
        <translation>조정한 모멘텀의 장기 수렴 계수</translation>
    </message>
    <message>
        <source>Tuned momentum&apos;s overshoot</source>
        <translation>조정한 모멘텀이 지나치는 정도</translation>
    </message>
    <message>
        <source>Tuned momentum&apos;s β</source>
        <translation>조정한 모멘텀의 β</translation>
    </message>
    <message>
        <source>Tuning repeats each run at many rates, which would take minutes here. Lower the step limit to {limit:,}, or use smaller batches.</source>
        <translation>조정은 각 실행을 여러 학습률로 반복하므로 여기서는 몇 분이 걸립니다. 스텝 한도를 {limit:,} 이하로 낮추거나 더 작은 배치를 쓰세요.</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>회전</translation>
    </message>
    <message>
        <source>Turns the valley in θ. The singular values, and so ρ, stay the same.</source>
        <translation>θ 공간에서 골짜기를 돌립니다. 특잇값과 ρ는 그대로입니다.</translation>
    </message>
    <message>
        <source>Two clouds</source>
        <translation>구름 두 개</translation>
    </message>
    <message>
        <source>Two columns of a paper</source>
        <translation>논문의 두 단</translation>
    </message>
    <message>
        <source>Two edges hold the minimum, and their pushes add up to −∇f. A slack constraint has λ = 0.</source>
        <translation>두 변이 최소점을 붙잡고 있으며, 두 변이 미는 힘의 합이 −∇f입니다. 여유가 있는 제약은 λ = 0입니다.</translation>
    </message>
    <message>
        <source>Two moons</source>
        <translation>초승달 두 개</translation>
    </message>
    <message>
        <source>Two peaks</source>
        <translation>두 봉우리</translation>
    </message>
    <message>
        <source>Two related features</source>
        <translation>서로 관련된 두 특성</translation>
    </message>
    <message>
        <source>Type a formula, such as x^2 + 2y^2.</source>
        <translation>x^2 + 2y^2 같은 수식을 입력하세요.</translation>
    </message>
    <message>
        <source>Type as you would write: 2xy, e^x, sin^2 x, |x|. Other letters become sliders.</source>
        <translation>2xy, e^x, sin^2 x, |x|처럼 손으로 쓰듯 입력하세요. 다른 문자는 슬라이더가 됩니다.</translation>
    </message>
    <message>
        <source>Type of {size} points leaves the plots no room. Choose a larger size, a smaller font size or fewer plots.</source>
        <translation>글꼴이 {size}포인트이면 그래프를 그릴 자리가 없습니다. 크기를 키우거나 글꼴 크기 또는 그래프 수를 줄이세요.</translation>
    </message>
    <message>
        <source>Type one formula, with commas between a function&apos;s arguments.</source>
        <translation>수식은 하나만 입력하고, 함수의 인수는 쉼표로 구분하세요.</translation>
    </message>
    <message>
        <source>Type the formula after “=”.</source>
        <translation>“=” 뒤에 수식을 입력하세요.</translation>
    </message>
    <message>
        <source>Type the formula alone: what follows “{word}” is not part of it.</source>
        <translation>수식만 입력하세요. “{word}” 뒤의 내용은 수식에 속하지 않습니다.</translation>
    </message>
    <message>
        <source>Type the function itself: gdviz works out its derivatives.</source>
        <translation>함수 자체를 입력하세요. 도함수는 gdviz가 구합니다.</translation>
    </message>
    <message>
        <source>Type to change a cell. {key}+D copies a row, and Delete removes it.</source>
        <translation>셀에 입력하면 값이 바뀝니다. {key}+D 키로 행을 복사하고, Delete 키로 지웁니다.</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>실행 취소</translation>
    </message>
    <message>
        <source>Unequal scales slow it down.</source>
        <translation>열마다 크기가 달라서 느립니다.</translation>
    </message>
    <message>
        <source>Unicode (UTF-16)</source>
        <translation>유니코드(UTF-16)</translation>
    </message>
    <message>
        <source>Unicode (UTF-8)</source>
        <translation>유니코드(UTF-8)</translation>
    </message>
    <message>
        <source>Uniform</source>
        <translation>균등</translation>
    </message>
    <message>
        <source>Untick a run to hide it (Space). Click it to highlight it (Enter).</source>
        <translation>체크를 끄면 실행을 숨기고(Space), 클릭하면 강조합니다(Enter).</translation>
    </message>
    <message>
        <source>Untitled lesson</source>
        <translation>제목 없는 수업</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>세로</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>갱신</translation>
    </message>
    <message>
        <source>Use every product of the features up to this degree.</source>
        <translation>이 차수까지 특성들의 모든 곱을 씁니다.</translation>
    </message>
    <message>
        <source>Use it for the answer</source>
        <translation>답에 사용</translation>
    </message>
    <message>
        <source>Use it for this page</source>
        <translation>이 페이지에 사용</translation>
    </message>
    <message>
        <source>Use rate {rate}</source>
        <translation>학습률 {rate} 사용</translation>
    </message>
    <message>
        <source>Use tanh</source>
        <translation>tanh 사용</translation>
    </message>
    <message>
        <source>Use the loaded data</source>
        <translation>현재 데이터 사용</translation>
    </message>
    <message>
        <source>Use η*</source>
        <translation>η* 사용</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>검증</translation>
    </message>
    <message>
        <source>Validation holds out every row of the class “{label}”. Lower its share, or change the seed.</source>
        <translation>“{label}” 클래스의 행이 모두 검증용으로 빠집니다. 비율을 낮추거나 시드를 바꾸세요.</translation>
    </message>
    <message>
        <source>Validation picks the degree</source>
        <translation>검증으로 차수 고르기</translation>
    </message>
    <message>
        <source>Validation would leave no rows to fit. Lower its share.</source>
        <translation>검증용을 떼고 나면 적합할 행이 없습니다. 비율을 낮추세요.</translation>
    </message>
    <message>
        <source>Vanishing gradients</source>
        <translation>기울기 소실</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>판정</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>세로축</translation>
    </message>
    <message>
        <source>Warm-up, then cosine</source>
        <translation>워밍업 후 코사인</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>웹 페이지</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>가중치</translation>
    </message>
    <message>
        <source>Weight decay pulls it towards zero, away from the answer.</source>
        <translation>가중치 감쇠가 해에서 0 쪽으로 끌어당깁니다.</translation>
    </message>
    <message>
        <source>Weight decay λ</source>
        <translation>가중치 감쇠 λ</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>가중치</translation>
    </message>
    <message>
        <source>Weights that are exactly 0</source>
        <translation>정확히 0인 가중치의 수</translation>
    </message>
    <message>
        <source>Western (Mac)</source>
        <translation>서유럽어(Mac)</translation>
    </message>
    <message>
        <source>Western (Windows-1252)</source>
        <translation>서유럽어(Windows-1252)</translation>
    </message>
    <message>
        <source>What SGD saves</source>
        <translation>SGD가 아끼는 것</translation>
    </message>
    <message>
        <source>What a batch costs</source>
        <translation>배치 비용</translation>
    </message>
    <message>
        <source>What a narrow window shows.</source>
        <translation>창이 좁을 때 보여 줄 것입니다.</translation>
    </message>
    <message>
        <source>What a refused trial&apos;s rate is multiplied by.</source>
        <translation>기각한 시험 보폭에 곱하는 수입니다.</translation>
    </message>
    <message>
        <source>What is left may be noise, or may need more neurons or another seed.</source>
        <translation>남은 손실은 잡음일 수도 있고, 뉴런을 늘리거나 시드를 바꿔야 할 수도 있습니다.</translation>
    </message>
    <message>
        <source>What stands between the cells of a row.</source>
        <translation>한 행의 셀 사이에 들어가는 문자입니다.</translation>
    </message>
    <message>
        <source>What the diagram&apos;s lines show by their colour and thickness.</source>
        <translation>그림의 선이 색과 굵기로 나타내는 값입니다.</translation>
    </message>
    <message>
        <source>What to say about the scene.</source>
        <translation>장면에 대한 설명입니다.</translation>
    </message>
    <message>
        <source>What to show beside the picture. A wide window shows both.</source>
        <translation>그림 옆에 보여 줄 것입니다. 창이 넓으면 둘 다 보입니다.</translation>
    </message>
    <message>
        <source>What you typed is not in use yet. The picture shows the formula before it.</source>
        <translation>입력한 내용이 아직 적용되지 않았습니다. 그림은 이전 수식의 것입니다.</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>휠</translation>
    </message>
    <message>
        <source>Where each start ends: {name}</source>
        <translation>시작점별 도착지: {name}</translation>
    </message>
    <message>
        <source>Where the Huber loss turns from a square to a line, in the target&apos;s units.</source>
        <translation>후버 손실이 제곱에서 직선으로 바뀌는 곳입니다. 목푯값의 단위로 나타냅니다.</translation>
    </message>
    <message>
        <source>Where the arrow points. Leave it empty for no arrow.</source>
        <translation>화살표가 가리키는 곳입니다. 비워 두면 화살표가 없습니다.</translation>
    </message>
    <message>
        <source>Where the descent begins. You can also drag it in the picture.</source>
        <translation>하강을 시작하는 곳입니다. 그림에서 끌어 옮길 수도 있습니다.</translation>
    </message>
    <message>
        <source>Where the starts in view end up, and the share of them for each place.</source>
        <translation>화면 안의 시작점들이 도착하는 곳과 각각의 비율입니다.</translation>
    </message>
    <message>
        <source>Where the text is, and where the arrow begins.</source>
        <translation>텍스트의 위치이자 화살표의 시작점입니다.</translation>
    </message>
    <message>
        <source>Whether one and a half is 1.5 or 1,5.</source>
        <translation>1과 2분의 1을 1.5로 쓰는지 1,5로 쓰는지 정합니다.</translation>
    </message>
    <message>
        <source>Whether the run is on show.</source>
        <translation>실행을 표시할지 정합니다.</translation>
    </message>
    <message>
        <source>Whether the table&apos;s first row holds the columns&apos; names.</source>
        <translation>표의 첫 행이 열 이름인지 정합니다.</translation>
    </message>
    <message>
        <source>Which sheet of a workbook to read.</source>
        <translation>통합 문서에서 읽을 시트입니다.</translation>
    </message>
    <message>
        <source>Why NaN?</source>
        <translation>왜 NaN일까?</translation>
    </message>
    <message>
        <source>Why square the loss?</source>
        <translation>왜 손실을 제곱할까?</translation>
    </message>
    <message>
        <source>Why the rate 1/L is safe</source>
        <translation>학습률 1/L이 안전한 이유</translation>
    </message>
    <message>
        <source>Width and height: in pixels, or on paper, such as 8.5 × 6.5 cm or 3.4 × 2.5 in.</source>
        <translation>너비와 높이입니다. 픽셀로 쓰거나 8.5 × 6.5 cm, 3.4 × 2.5 in처럼 종이 위의 크기로 쓰세요.</translation>
    </message>
    <message>
        <source>Winding round spirals</source>
        <translation>나선 따라 감기</translation>
    </message>
    <message>
        <source>With equal scales, right angles look right.</source>
        <translation>축 비율이 같으면 직각이 직각으로 보입니다.</translation>
    </message>
    <message>
        <source>With equal scales, the contours show the shape that descent really meets.</source>
        <translation>축 비율이 같으면 경사하강법이 실제로 만나는 등고선 모양이 보입니다.</translation>
    </message>
    <message>
        <source>With momentum, a run can fly over the nearest minimum, so starts side by side may end far apart.</source>
        <translation>모멘텀은 가장 가까운 극소점을 넘어갈 수 있어, 이웃한 시작점도 멀리 떨어진 곳에서 끝날 수 있습니다.</translation>
    </message>
    <message>
        <source>With no activation, a network can fit only what is linear.</source>
        <translation>활성화 함수가 없는 신경망은 선형 관계만 적합할 수 있습니다.</translation>
    </message>
    <message>
        <source>With one feature, the model is a curve of probability. The weight sets its steepness, and the intercept shifts it.</source>
        <translation>특성이 하나면 모델은 확률의 곡선입니다. 가중치는 가파른 정도를 정하고, 절편은 곡선을 옮깁니다.</translation>
    </message>
    <message>
        <source>With replacement</source>
        <translation>복원 추출</translation>
    </message>
    <message>
        <source>With these batches, rates below {rate} are stable at the answer.</source>
        <translation>이 배치로는 학습률이 {rate}보다 작으면 해 근처에서 안정합니다.</translation>
    </message>
    <message>
        <source>With {kappa}, no fixed η beats ρ = {rho}.</source>
        <translation>{kappa}일 때 고정된 η로는 ρ = {rho}보다 빠를 수 없습니다.</translation>
    </message>
    <message>
        <source>Without the penalty it would be lower, but the validation loss higher.</source>
        <translation>벌점이 없으면 이 손실은 더 낮아지지만 검증 손실은 더 높아집니다.</translation>
    </message>
    <message>
        <source>Wolfe line search</source>
        <translation>울프 직선 탐색</translation>
    </message>
    <message>
        <source>Words, and $LaTeX$</source>
        <translation>글과 $LaTeX$</translation>
    </message>
    <message>
        <source>Work out this run again.</source>
        <translation>이 실행을 다시 계산합니다.</translation>
    </message>
    <message>
        <source>Work, k/N</source>
        <translation>계산량 k/N</translation>
    </message>
    <message>
        <source>Worked out</source>
        <translation>계산 결과</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>계산 중…</translation>
    </message>
    <message>
        <source>Worksheet</source>
        <translation>워크시트</translation>
    </message>
    <message>
        <source>Worksheet: {name}.</source>
        <translation>워크시트: {name}.</translation>
    </message>
    <message>
        <source>Write a choice as if(x &lt; 0, -x, x).</source>
        <translation>조건식은 if(x &lt; 0, -x, x)처럼 쓰세요.</translation>
    </message>
    <message>
        <source>Write a note as text@x,y or, with an arrow, as text@x,y,x,y.</source>
        <translation>주석은 text@x,y 형식으로, 화살표가 있으면 text@x,y,x,y 형식으로 쓰세요.</translation>
    </message>
    <message>
        <source>Write a web page or a copy for students, with or without answers.</source>
        <translation>학생용 웹 페이지나 사본을 만듭니다. 정답은 넣거나 뺄 수 있습니다.</translation>
    </message>
    <message>
        <source>Write each line as name = formula, such as m = beta m + g.</source>
        <translation>각 줄을 m = beta m + g처럼 이름 = 수식으로 쓰세요.</translation>
    </message>
    <message>
        <source>Write names with their values, as in a=1,b=2.</source>
        <translation>a=1,b=2처럼 이름과 값을 함께 쓰세요.</translation>
    </message>
    <message>
        <source>Write one equation on each line.</source>
        <translation>한 줄에 수식을 하나씩 쓰세요.</translation>
    </message>
    <message>
        <source>Write the size as width and height, such as 1280x720, 8.5x6.5cm or 3.4x2.5in.</source>
        <translation>크기는 너비와 높이로 쓰세요. 예: 1280x720, 8.5x6.5cm, 3.4x2.5in</translation>
    </message>
    <message>
        <source>Write vectors out by their entries, as in x1^2 + x2^2.</source>
        <translation>벡터는 x1^2 + x2^2처럼 성분으로 풀어 쓰세요.</translation>
    </message>
    <message>
        <source>Write {inline} for mathematics, {displayed} to display it, and {bold} for bold.</source>
        <translation>수식은 {inline}, 별행 수식은 {displayed}, 굵은 글씨는 {bold}처럼 씁니다.</translation>
    </message>
    <message>
        <source>XOR</source>
        <translation>배타적 논리합(XOR)</translation>
    </message>
    <message>
        <source>You have changed the scene. The answer is about the page’s own.</source>
        <translation>장면을 바꾸었습니다. 답은 이 페이지의 원래 장면에 대한 것입니다.</translation>
    </message>
    <message>
        <source>You have changed this example.</source>
        <translation>이 예제를 바꾸었습니다.</translation>
    </message>
    <message>
        <source>Your columns were read in the order {names}.</source>
        <translation>열을 {names} 순서로 읽었습니다.</translation>
    </message>
    <message>
        <source>Your derivative is not the function&apos;s.</source>
        <translation>도함수가 이 함수의 것과 다릅니다.</translation>
    </message>
    <message>
        <source>Your iterates</source>
        <translation>내 코드가 출력한 점</translation>
    </message>
    <message>
        <source>Your model, {model}, is for other columns. Replace it with a weighted sum of these?</source>
        <translation>입력한 모델({model})은 다른 열을 위한 것입니다. 선택한 열의 가중합으로 바꿀까요?</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>직접 만들기</translation>
    </message>
    <message>
        <source>Your own A and b</source>
        <translation>A와 b 직접 입력</translation>
    </message>
    <message>
        <source>Your own equations, applied to each coordinate at every step.</source>
        <translation>직접 쓴 수식을 스텝마다 각 좌표에 적용합니다.</translation>
    </message>
    <message>
        <source>Your own matrix</source>
        <translation>내 행렬</translation>
    </message>
    <message>
        <source>Your own rule</source>
        <translation>내 규칙</translation>
    </message>
    <message>
        <source>Your own rule: QHM</source>
        <translation>내 규칙: QHM</translation>
    </message>
    <message>
        <source>Your path begins at {theirs}, and this run at {ours}. Give both the same start, and record it as the first point.</source>
        <translation>입력한 경로는 {theirs}에서, 이 실행은 {ours}에서 시작합니다. 시작점을 같게 하고 첫 번째 점으로 기록하세요.</translation>
    </message>
    <message>
        <source>Your path departs at step {step}: it has {theirs}, not {ours}.</source>
        <translation>경로가 스텝 {step}에서 어긋납니다. 올바른 값은 {ours}인데 입력값은 {theirs}입니다.</translation>
    </message>
    <message>
        <source>Your path matches as far as both go. Yours ends at step {theirs:,}, and this run at step {ours:,}.</source>
        <translation>두 경로가 겹치는 구간은 모두 일치합니다. 입력한 경로는 스텝 {theirs:,}에서, 이 실행은 스텝 {ours:,}에서 끝납니다.</translation>
    </message>
    <message>
        <source>Your path matches at every step, to the end at step {steps:,}.</source>
        <translation>경로가 마지막 스텝 {steps:,}까지 모두 일치합니다.</translation>
    </message>
    <message>
        <source>Your point does not move. Is the update assigned?</source>
        <translation>점이 움직이지 않습니다. 갱신한 값을 대입했나요?</translation>
    </message>
    <message>
        <source>Your points were read as {count:,} steps apart.</source>
        <translation>점들을 {count:,}스텝 간격으로 읽었습니다.</translation>
    </message>
    <message>
        <source>Your steps are too long by a factor of {factor}.</source>
        <translation>보폭이 {factor}배로 너무 큽니다.</translation>
    </message>
    <message>
        <source>Your steps are too short by a factor of {factor}.</source>
        <translation>보폭이 {factor}분의 1로 너무 작습니다.</translation>
    </message>
    <message>
        <source>Your table</source>
        <translation>내 표</translation>
    </message>
    <message>
        <source>Your unsaved lesson has been recovered: see Learn, Edit my lesson.</source>
        <translation>저장하지 않은 수업을 복구했습니다. 학습 메뉴의 내 수업 편집에서 확인하세요.</translation>
    </message>
    <message>
        <source>Your unsaved work has been recovered.</source>
        <translation>저장하지 않은 작업을 복구했습니다.</translation>
    </message>
    <message>
        <source>Your values of the function depart at step {step}. Print the points too, to find why.</source>
        <translation>함숫값이 {step}스텝에서 어긋납니다. 원인을 찾으려면 점의 좌표도 출력하세요.</translation>
    </message>
    <message>
        <source>Your values of the function match, up to step {step:,}.</source>
        <translation>함숫값이 {step:,}스텝까지 일치합니다.</translation>
    </message>
    <message>
        <source>Zigzag</source>
        <translation>지그재그</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>확대</translation>
    </message>
    <message>
        <source>a batch, {cost}</source>
        <translation>배치 하나, {cost}</translation>
    </message>
    <message>
        <source>a column is constant, or a blend of the others</source>
        <translation>어떤 열이 상수이거나 다른 열의 일차결합이기</translation>
    </message>
    <message>
        <source>a finite number</source>
        <translation>유한한 수</translation>
    </message>
    <message>
        <source>a function</source>
        <translation>함수</translation>
    </message>
    <message>
        <source>a list of {count} values</source>
        <translation>값 {count}개의 목록</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>숫자</translation>
    </message>
    <message>
        <source>a set of named values</source>
        <translation>이름 붙은 값의 모음</translation>
    </message>
    <message>
        <source>a singular Hessian</source>
        <translation>헤세 행렬이 특이행렬</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>정수</translation>
    </message>
    <message>
        <source>above {limit}</source>
        <translation>{limit} 초과</translation>
    </message>
    <message>
        <source>accepted</source>
        <translation>허용 구간</translation>
    </message>
    <message>
        <source>accuracy</source>
        <translation>정확도</translation>
    </message>
    <message>
        <source>accuracy (%)</source>
        <translation>정확도 (%)</translation>
    </message>
    <message>
        <source>accuracy on the rows held out {share}</source>
        <translation>검증용 행의 정확도 {share}</translation>
    </message>
    <message>
        <source>accuracy {share}</source>
        <translation>정확도 {share}</translation>
    </message>
    <message>
        <source>accuracy {share}, held out {other}</source>
        <translation>정확도 {share}, 검증용 {other}</translation>
    </message>
    <message>
        <source>activation and initial_scale are a network&apos;s: give layers too.</source>
        <translation>activation과 initial_scale은 신경망의 설정입니다. layers도 지정하세요.</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>실제</translation>
    </message>
    <message>
        <source>actual {target}</source>
        <translation>실제 {target}</translation>
    </message>
    <message>
        <source>and {count} more</source>
        <translation>외 {count}개</translation>
    </message>
    <message>
        <source>arrows enlarged</source>
        <translation>화살표 확대됨</translation>
    </message>
    <message>
        <source>ascent</source>
        <translation>경사상승</translation>
    </message>
    <message>
        <source>at least {limit}</source>
        <translation>{limit} 이상</translation>
    </message>
    <message>
        <source>at most {limit}</source>
        <translation>{limit} 이하</translation>
    </message>
    <message>
        <source>at the end</source>
        <translation>마지막</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>자동</translation>
    </message>
    <message>
        <source>b is outside A’s range: no θ gives Aθ = b. θ* is the least-squares answer, where ‖Aθ* − b‖ = {residual}.</source>
        <translation>b가 A의 치역 밖에 있어 Aθ = b인 θ가 없습니다. θ*는 최소제곱해이며 ‖Aθ* − b‖ = {residual}입니다.</translation>
    </message>
    <message>
        <source>b needs a matrix A to go with it.</source>
        <translation>b를 쓰려면 행렬 A도 필요합니다.</translation>
    </message>
    <message>
        <source>b needs one number for each row of A: {rows} here, not {count}.</source>
        <translation>b에는 A의 행마다 숫자가 하나씩, 곧 {rows}개가 필요한데 {count}개입니다.</translation>
    </message>
    <message>
        <source>back onto the region</source>
        <translation>영역으로 되돌아감</translation>
    </message>
    <message>
        <source>batch size k</source>
        <translation>배치 크기 k</translation>
    </message>
    <message>
        <source>batch sizes</source>
        <translation>배치 크기</translation>
    </message>
    <message>
        <source>batches drawn</source>
        <translation>뽑은 배치 수</translation>
    </message>
    <message>
        <source>batches: {sampler}, k = {size}, seed {seed}</source>
        <translation>배치: {sampler}, k = {size}, 시드 {seed}</translation>
    </message>
    <message>
        <source>below {limit}</source>
        <translation>{limit} 미만</translation>
    </message>
    <message>
        <source>best</source>
        <translation>최적</translation>
    </message>
    <message>
        <source>best: step {step:,}</source>
        <translation>최적: {step:,}번째 스텝</translation>
    </message>
    <message>
        <source>best: {outcome} at {rate}</source>
        <translation>최적: {rate}에서 {outcome}</translation>
    </message>
    <message>
        <source>best: {value}</source>
        <translation>최적: {value}</translation>
    </message>
    <message>
        <source>bound ρᵗ</source>
        <translation>상한 ρᵗ</translation>
    </message>
    <message>
        <source>bound ρ₁ρ₂⋯ρₜ</source>
        <translation>상한 ρ₁ρ₂⋯ρₜ</translation>
    </message>
    <message>
        <source>boundary</source>
        <translation>경계</translation>
    </message>
    <message>
        <source>bytes of imagined data
{count:,} samples of {shape}</source>
        <translation>가상 데이터의 바이트
{shape} 샘플 {count:,}개</translation>
    </message>
    <message>
        <source>bytes of this lab’s {rows:,} rows</source>
        <translation>이 실험실 데이터 {rows:,}개 행의 바이트</translation>
    </message>
    <message>
        <source>c1 must be below c2, or no step may pass both tests.</source>
        <translation>c1은 c2보다 작아야 합니다. 그렇지 않으면 두 조건을 모두 만족하는 스텝이 없을 수 있습니다.</translation>
    </message>
    <message>
        <source>comma (1,5)</source>
        <translation>쉼표(1,5)</translation>
    </message>
    <message>
        <source>commas</source>
        <translation>쉼표</translation>
    </message>
    <message>
        <source>curvature f″</source>
        <translation>곡률 f″</translation>
    </message>
    <message>
        <source>curves both ways: a saddle</source>
        <translation>양쪽으로 휨: 안장</translation>
    </message>
    <message>
        <source>curves down, like a dome</source>
        <translation>돔처럼 아래로 휨</translation>
    </message>
    <message>
        <source>curves up, like a bowl</source>
        <translation>그릇처럼 위로 휨</translation>
    </message>
    <message>
        <source>dates</source>
        <translation>날짜</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>죽은 뉴런</translation>
    </message>
    <message>
        <source>dead: {dead} of {count}</source>
        <translation>죽은 뉴런: {count}개 중 {dead}개</translation>
    </message>
    <message>
        <source>departs at step {step}</source>
        <translation>스텝 {step}에서 어긋남</translation>
    </message>
    <message>
        <source>descent</source>
        <translation>경사하강</translation>
    </message>
    <message>
        <source>distance left: ×{ratio}</source>
        <translation>남은 거리: ×{ratio}</translation>
    </message>
    <message>
        <source>diverged</source>
        <translation>발산</translation>
    </message>
    <message>
        <source>diverges</source>
        <translation>발산</translation>
    </message>
    <message>
        <source>draw</source>
        <translation>뽑은 순서</translation>
    </message>
    <message>
        <source>each neuron&apos;s share, centred</source>
        <translation>각 뉴런의 몫(가운데 맞춤)</translation>
    </message>
    <message>
        <source>edge of the region</source>
        <translation>영역의 경계</translation>
    </message>
    <message>
        <source>edited</source>
        <translation>수정함</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>비어 있음</translation>
    </message>
    <message>
        <source>empty: no row was drawn</source>
        <translation>빈 배치: 뽑힌 행 없음</translation>
    </message>
    <message>
        <source>ends lower</source>
        <translation>더 낮게 끝남</translation>
    </message>
    <message>
        <source>equal loss</source>
        <translation>같은 손실</translation>
    </message>
    <message>
        <source>equal penalty</source>
        <translation>같은 벌점</translation>
    </message>
    <message>
        <source>everything, {cost}</source>
        <translation>전체, {cost}</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>정확한 해</translation>
    </message>
    <message>
        <source>experiment</source>
        <translation>실험</translation>
    </message>
    <message>
        <source>f along step {step} → {next}</source>
        <translation>스텝 {step} → {next} 방향의 f</translation>
    </message>
    <message>
        <source>f at the running average</source>
        <translation>누적 평균에서의 f</translation>
    </message>
    <message>
        <source>f changes so slowly here that its slope, {slope}, is under eps. A smaller eps lets it go on.</source>
        <translation>여기서는 f가 매우 천천히 변해서 기울기({slope})가 eps보다 작습니다. eps를 줄이면 계속 나아갑니다.</translation>
    </message>
    <message>
        <source>f has no curvature to bound in view</source>
        <translation>보이는 범위에 한계를 둘 곡률이 없음</translation>
    </message>
    <message>
        <source>f has no gradient at {point}.</source>
        <translation>{point}에서 f의 그래디언트가 없습니다.</translation>
    </message>
    <message>
        <source>f is not defined at the start, {point}.</source>
        <translation>시작점 {point}에서 f가 정의되지 않습니다.</translation>
    </message>
    <message>
        <source>f is not smooth, so this is no bound</source>
        <translation>f가 매끄럽지 않아 한계가 되지 못함</translation>
    </message>
    <message>
        <source>f or its gradient is too large to compute at the start.</source>
        <translation>시작점에서 f나 그래디언트가 너무 커서 계산할 수 없습니다.</translation>
    </message>
    <message>
        <source>f stays under the parabola, so a step to its tip must gain. Here L is 2, and the rate is 1/L.</source>
        <translation>f는 포물선 아래에 있으므로 꼭짓점으로 가는 스텝은 반드시 f를 줄입니다. 여기서 L은 2이고 학습률은 1/L입니다.</translation>
    </message>
    <message>
        <source>feature</source>
        <translation>특성</translation>
    </message>
    <message>
        <source>first principal direction u</source>
        <translation>첫째 주방향 u</translation>
    </message>
    <message>
        <source>fitted</source>
        <translation>적합</translation>
    </message>
    <message>
        <source>flat spot</source>
        <translation>평평한 곳</translation>
    </message>
    <message>
        <source>formula</source>
        <translation>공식</translation>
    </message>
    <message>
        <source>fps must be at most {most} for a GIF.</source>
        <translation>GIF의 fps는 {most} 이하여야 합니다.</translation>
    </message>
    <message>
        <source>from momentum</source>
        <translation>모멘텀 성분</translation>
    </message>
    <message>
        <source>from the gradient</source>
        <translation>그래디언트 성분</translation>
    </message>
    <message>
        <source>from the simplified formula</source>
        <translation>정리한 수식으로 구한 값</translation>
    </message>
    <message>
        <source>full batch</source>
        <translation>전체 배치</translation>
    </message>
    <message>
        <source>full gradient</source>
        <translation>전체 그래디언트</translation>
    </message>
    <message>
        <source>gap</source>
        <translation>간격</translation>
    </message>
    <message>
        <source>gdviz lesson</source>
        <translation>gdviz 수업</translation>
    </message>
    <message>
        <source>gdviz scene</source>
        <translation>gdviz 장면</translation>
    </message>
    <message>
        <source>gradient</source>
        <translation>그래디언트</translation>
    </message>
    <message>
        <source>gradient flow</source>
        <translation>경사 흐름</translation>
    </message>
    <message>
        <source>gradient is for a Python function. A formula has its own.</source>
        <translation>gradient는 Python 함수에만 씁니다. 수식의 그래디언트는 자동으로 구합니다.</translation>
    </message>
    <message>
        <source>gradient must be a function that takes the same array as f.</source>
        <translation>gradient는 f와 같은 배열을 받는 함수여야 합니다.</translation>
    </message>
    <message>
        <source>held out</source>
        <translation>검증용</translation>
    </message>
    <message>
        <source>how often drawn</source>
        <translation>뽑힌 비율</translation>
    </message>
    <message>
        <source>if takes a condition and two values, as in if(x &lt; 0, -x, x).</source>
        <translation>if에는 if(x &lt; 0, -x, x)처럼 조건 하나와 값 두 개가 필요합니다.</translation>
    </message>
    <message>
        <source>improving</source>
        <translation>개선 중</translation>
    </message>
    <message>
        <source>in the plane of {steep} and {shallow}</source>
        <translation>{steep}, {shallow} 평면</translation>
    </message>
    <message>
        <source>intercept</source>
        <translation>절편</translation>
    </message>
    <message>
        <source>it is a folder or a device, not a file.</source>
        <translation>파일이 아니라 폴더나 장치입니다.</translation>
    </message>
    <message>
        <source>it is read-only.</source>
        <translation>읽기 전용입니다.</translation>
    </message>
    <message>
        <source>it lacks the line format = {known}.</source>
        <translation>format = {known} 줄이 없습니다.</translation>
    </message>
    <message>
        <source>its best corner s</source>
        <translation>가장 좋은 꼭짓점 s</translation>
    </message>
    <message>
        <source>its folder does not exist.</source>
        <translation>폴더가 없습니다.</translation>
    </message>
    <message>
        <source>its rows&apos; sum: {total}</source>
        <translation>뽑힌 행의 합: {total}</translation>
    </message>
    <message>
        <source>its square root κ</source>
        <translation>그 제곱근 κ</translation>
    </message>
    <message>
        <source>its tip, at the rate 1/L</source>
        <translation>꼭짓점, 학습률 1/L</translation>
    </message>
    <message>
        <source>k different rows, every subset equally likely.</source>
        <translation>서로 다른 k개 행을 뽑되, 모든 부분집합의 확률이 같습니다.</translation>
    </message>
    <message>
        <source>k independent draws, so a row can come up twice.</source>
        <translation>독립적으로 k번 뽑으므로 같은 행이 두 번 나올 수 있습니다.</translation>
    </message>
    <message>
        <source>lab must be “{lab}” for this formula.</source>
        <translation>이 수식에 맞는 lab은 “{lab}”입니다.</translation>
    </message>
    <message>
        <source>largest {size}</source>
        <translation>최대 {size}</translation>
    </message>
    <message>
        <source>layer</source>
        <translation>층</translation>
    </message>
    <message>
        <source>layer {number}</source>
        <translation>{number}층</translation>
    </message>
    <message>
        <source>least gain</source>
        <translation>최소 감소</translation>
    </message>
    <message>
        <source>least loss</source>
        <translation>최소 손실</translation>
    </message>
    <message>
        <source>limit</source>
        <translation>한계</translation>
    </message>
    <message>
        <source>limit {rate}</source>
        <translation>한계 {rate}</translation>
    </message>
    <message>
        <source>limits are left, right, bottom and top: each pair must rise.</source>
        <translation>limits는 왼쪽, 오른쪽, 아래, 위 순서이며 각 쌍은 작은 값이 먼저 와야 합니다.</translation>
    </message>
    <message>
        <source>limits must be above 0 on a logarithmic axis.</source>
        <translation>로그 축에서 limits는 0보다 커야 합니다.</translation>
    </message>
    <message>
        <source>line {line} is not UTF-8 text.</source>
        <translation>{line}번째 줄이 UTF-8 텍스트가 아닙니다.</translation>
    </message>
    <message>
        <source>linear, or a exp(b x)</source>
        <translation>선형 또는 a exp(b x)</translation>
    </message>
    <message>
        <source>listing</source>
        <translation>전수 나열</translation>
    </message>
    <message>
        <source>local</source>
        <translation>국소해</translation>
    </message>
    <message>
        <source>local answer</source>
        <translation>국소해</translation>
    </message>
    <message>
        <source>log</source>
        <translation>로그</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>손실</translation>
    </message>
    <message>
        <source>loss + penalty</source>
        <translation>손실 + 벌점</translation>
    </message>
    <message>
        <source>margin</source>
        <translation>마진</translation>
    </message>
    <message>
        <source>maximum</source>
        <translation>극대점</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>측정값</translation>
    </message>
    <message>
        <source>median</source>
        <translation>중앙값</translation>
    </message>
    <message>
        <source>meets a place where f or its step is not defined</source>
        <translation>f나 스텝이 정의되지 않는 곳에 도달</translation>
    </message>
    <message>
        <source>minibatch</source>
        <translation>미니배치</translation>
    </message>
    <message>
        <source>minimum</source>
        <translation>극소점</translation>
    </message>
    <message>
        <source>misclassified</source>
        <translation>오분류</translation>
    </message>
    <message>
        <source>momentum</source>
        <translation>모멘텀</translation>
    </message>
    <message>
        <source>momentum carries it on</source>
        <translation>모멘텀으로 나아감</translation>
    </message>
    <message>
        <source>momentum, ρ = {rho}</source>
        <translation>모멘텀, ρ = {rho}</translation>
    </message>
    <message>
        <source>momentum: ×{ratio}</source>
        <translation>모멘텀: ×{ratio}</translation>
    </message>
    <message>
        <source>n = {rows:,}</source>
        <translation>n = {rows:,}</translation>
    </message>
    <message>
        <source>negative</source>
        <translation>음수</translation>
    </message>
    <message>
        <source>never</source>
        <translation>도달 불가</translation>
    </message>
    <message>
        <source>no</source>
        <translation>없음</translation>
    </message>
    <message>
        <source>no finite value here, so stop</source>
        <translation>유한한 값이 없어 정지</translation>
    </message>
    <message>
        <source>no kink in line with this point</source>
        <translation>이 점의 축 방향에 꺾인 점이 없음</translation>
    </message>
    <message>
        <source>no pairs yet, so it goes straight downhill</source>
        <translation>아직 쌍이 없으므로 곧장 내려감</translation>
    </message>
    <message>
        <source>noise {noise}, data seed {seed}</source>
        <translation>잡음 {noise}, 데이터 시드 {seed}</translation>
    </message>
    <message>
        <source>noise {noise}, outliers {outliers}, data seed {seed}</source>
        <translation>잡음 {noise}, 이상치 {outliers}, 데이터 시드 {seed}</translation>
    </message>
    <message>
        <source>noise {size}, seed {seed}</source>
        <translation>잡음 {size}, 시드 {seed}</translation>
    </message>
    <message>
        <source>none is better, so it shrinks</source>
        <translation>더 나은 점이 없어 축소</translation>
    </message>
    <message>
        <source>not reached</source>
        <translation>도달 못 함</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>사용 안 함</translation>
    </message>
    <message>
        <source>now</source>
        <translation>지금</translation>
    </message>
    <message>
        <source>on every row, ∇L = {gradient}</source>
        <translation>모든 행으로는 ∇L = {gradient}</translation>
    </message>
    <message>
        <source>on the plane, under the path</source>
        <translation>경로 아래 평면의 손실</translation>
    </message>
    <message>
        <source>one real number</source>
        <translation>실수 하나</translation>
    </message>
    <message>
        <source>optimum</source>
        <translation>최적해</translation>
    </message>
    <message>
        <source>oscillates</source>
        <translation>진동</translation>
    </message>
    <message>
        <source>oscillating</source>
        <translation>진동</translation>
    </message>
    <message>
        <source>other features: typical for each place</source>
        <translation>나머지 특성: 위치마다의 대푯값</translation>
    </message>
    <message>
        <source>over all {rows:,} training rows</source>
        <translation>훈련 행 {rows:,}개 전체</translation>
    </message>
    <message>
        <source>over this step&apos;s batch</source>
        <translation>이 스텝의 배치 전체</translation>
    </message>
    <message>
        <source>overfitted</source>
        <translation>과적합</translation>
    </message>
    <message>
        <source>own score less the best other</source>
        <translation>자기 클래스 점수 − 나머지 중 최고 점수</translation>
    </message>
    <message>
        <source>pair</source>
        <translation>행의 쌍</translation>
    </message>
    <message>
        <source>panel must be at most {most} for this plot.</source>
        <translation>이 그래프에서 panel은 {most} 이하여야 합니다.</translation>
    </message>
    <message>
        <source>parameters, held still</source>
        <translation>고정한 매개변수</translation>
    </message>
    <message>
        <source>plain descent</source>
        <translation>기본 경사하강법</translation>
    </message>
    <message>
        <source>point (1.5)</source>
        <translation>점(1.5)</translation>
    </message>
    <message>
        <source>positive</source>
        <translation>양수</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>예측값</translation>
    </message>
    <message>
        <source>predicted = actual</source>
        <translation>예측값 = 실젯값</translation>
    </message>
    <message>
        <source>prepares</source>
        <translation>준비</translation>
    </message>
    <message>
        <source>probability</source>
        <translation>확률</translation>
    </message>
    <message>
        <source>probability of {name}</source>
        <translation>{name}일 확률</translation>
    </message>
    <message>
        <source>projection of the path</source>
        <translation>경로의 정사영</translation>
    </message>
    <message>
        <source>r is the target less the prediction, for each of the n rows. X holds the columns, and J the model&apos;s slopes along its coefficients. z is a row&apos;s output, and y its target.</source>
        <translation>r은 n개 행 각각의 목푯값에서 예측값을 뺀 것입니다. X는 열을, J는 각 계수에 대한 모델의 기울기를 모은 행렬입니다. z는 한 행의 출력이고, y는 그 행의 목푯값입니다.</translation>
    </message>
    <message>
        <source>random direction {name}</source>
        <translation>무작위 방향 {name}</translation>
    </message>
    <message>
        <source>rate</source>
        <translation>학습률</translation>
    </message>
    <message>
        <source>rate along {name}</source>
        <translation>{name} 방향 학습률</translation>
    </message>
    <message>
        <source>rate s</source>
        <translation>보폭 s</translation>
    </message>
    <message>
        <source>rate {rate}</source>
        <translation>학습률 {rate}</translation>
    </message>
    <message>
        <source>rate {rate}, momentum {momentum}: {outcome}</source>
        <translation>학습률 {rate}, 모멘텀 {momentum}: {outcome}</translation>
    </message>
    <message>
        <source>rate {rate}: {outcome}</source>
        <translation>학습률 {rate}: {outcome}</translation>
    </message>
    <message>
        <source>recent draws</source>
        <translation>최근에 뽑은 배치</translation>
    </message>
    <message>
        <source>ridge through {point}</source>
        <translation>{point} 지점의 능선</translation>
    </message>
    <message>
        <source>right is {right}, but there are {count} choices.</source>
        <translation>right가 {right}인데 선택지는 {count}개입니다.</translation>
    </message>
    <message>
        <source>row</source>
        <translation>행</translation>
    </message>
    <message>
        <source>row must be at most {most}.</source>
        <translation>row 값은 {most} 이하여야 합니다.</translation>
    </message>
    <message>
        <source>row numbers</source>
        <translation>행 번호</translation>
    </message>
    <message>
        <source>row {row}</source>
        <translation>{row}행</translation>
    </message>
    <message>
        <source>row {row}, held out</source>
        <translation>{row}행(검증용)</translation>
    </message>
    <message>
        <source>row, of the first few</source>
        <translation>행(처음 몇 개)</translation>
    </message>
    <message>
        <source>rows drawn</source>
        <translation>뽑힌 행</translation>
    </message>
    <message>
        <source>rows in the batch</source>
        <translation>배치의 행 수</translation>
    </message>
    <message>
        <source>rows read, in epochs of {rows:,}</source>
        <translation>읽은 행(에포크, {rows:,}행 단위)</translation>
    </message>
    <message>
        <source>run_names has more names than there are runs: {runs}.</source>
        <translation>run_names의 이름이 실행보다 많습니다. 실행 수: {runs}</translation>
    </message>
    <message>
        <source>runners must list from 1 to {most} runs.</source>
        <translation>runners에는 실행이 1개부터 {most}개까지 있어야 합니다.</translation>
    </message>
    <message>
        <source>running mean</source>
        <translation>누적 평균</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>실행 수</translation>
    </message>
    <message>
        <source>runs out of steps</source>
        <translation>스텝 한도 도달</translation>
    </message>
    <message>
        <source>s = -0.5: it contracts inside</source>
        <translation>s = -0.5: 안쪽 수축</translation>
    </message>
    <message>
        <source>s = 0.5: it contracts outside</source>
        <translation>s = 0.5: 바깥쪽 수축</translation>
    </message>
    <message>
        <source>s = 1: it reflects</source>
        <translation>s = 1: 반사</translation>
    </message>
    <message>
        <source>s = 2: it expands</source>
        <translation>s = 2: 확장</translation>
    </message>
    <message>
        <source>s = {s}: f = {f}, enough</source>
        <translation>s = {s}: f = {f}, 충분</translation>
    </message>
    <message>
        <source>s = {s}: f = {f}, not enough</source>
        <translation>s = {s}: f = {f}, 부족</translation>
    </message>
    <message>
        <source>saddle</source>
        <translation>안장점</translation>
    </message>
    <message>
        <source>scaled {loss}</source>
        <translation>표준화한 {loss}</translation>
    </message>
    <message>
        <source>score z</source>
        <translation>점수 z</translation>
    </message>
    <message>
        <source>secant</source>
        <translation>할선</translation>
    </message>
    <message>
        <source>secant slope {secant}</source>
        <translation>할선 기울기 {secant}</translation>
    </message>
    <message>
        <source>secant slope {secant}    tangent slope {tangent}</source>
        <translation>할선 기울기 {secant}    접선 기울기 {tangent}</translation>
    </message>
    <message>
        <source>second principal direction v</source>
        <translation>둘째 주방향 v</translation>
    </message>
    <message>
        <source>seed {seed}</source>
        <translation>시드 {seed}</translation>
    </message>
    <message>
        <source>semicolons</source>
        <translation>세미콜론</translation>
    </message>
    <message>
        <source>size in pixels</source>
        <translation>픽셀 단위 크기</translation>
    </message>
    <message>
        <source>size must be at most {most} million pixels.</source>
        <translation>size는 {most}백만 픽셀 이하여야 합니다.</translation>
    </message>
    <message>
        <source>slope along {name}</source>
        <translation>{name} 방향 기울기</translation>
    </message>
    <message>
        <source>slope or gap m·μ</source>
        <translation>기울기 또는 간격 m·μ</translation>
    </message>
    <message>
        <source>slope or violation</source>
        <translation>기울기 또는 위반량</translation>
    </message>
    <message>
        <source>slope {slope}</source>
        <translation>기울기 {slope}</translation>
    </message>
    <message>
        <source>spaces</source>
        <translation>공백</translation>
    </message>
    <message>
        <source>standardised</source>
        <translation>표준화함</translation>
    </message>
    <message>
        <source>start</source>
        <translation>시작점</translation>
    </message>
    <message>
        <source>start needs one number for each column of A: {columns} here, not {count}.</source>
        <translation>start에는 A의 열마다 숫자가 하나씩, 곧 {columns}개가 필요한데 {count}개입니다.</translation>
    </message>
    <message>
        <source>start needs one number for each variable ({names}), but has {count}.</source>
        <translation>start에는 변수({names})마다 숫자가 하나씩 필요한데 {count}개입니다.</translation>
    </message>
    <message>
        <source>start {start}</source>
        <translation>시작점 {start}</translation>
    </message>
    <message>
        <source>starts</source>
        <translation>시작점</translation>
    </message>
    <message>
        <source>step</source>
        <translation>스텝</translation>
    </message>
    <message>
        <source>step {step}</source>
        <translation>스텝 {step}</translation>
    </message>
    <message>
        <source>step {step} / {steps}</source>
        <translation>스텝 {step} / {steps}</translation>
    </message>
    <message>
        <source>step {step} of {steps}</source>
        <translation>스텝 {step} / {steps}</translation>
    </message>
    <message>
        <source>step {step}: {values}</source>
        <translation>스텝 {step}: {values}</translation>
    </message>
    <message>
        <source>steps</source>
        <translation>스텝 수</translation>
    </message>
    <message>
        <source>steps along subgradients</source>
        <translation>서브그래디언트 방향의 스텝</translation>
    </message>
    <message>
        <source>steps: {steps}</source>
        <translation>스텝 수: {steps}</translation>
    </message>
    <message>
        <source>stopped elsewhere</source>
        <translation>다른 곳에서 정지</translation>
    </message>
    <message>
        <source>stuck</source>
        <translation>정체</translation>
    </message>
    <message>
        <source>subgradients</source>
        <translation>서브그래디언트</translation>
    </message>
    <message>
        <source>subject to {constraints}</source>
        <translation>제약 조건 {constraints}</translation>
    </message>
    <message>
        <source>t counts the steps, and cannot be set.</source>
        <translation>t는 스텝 번호이므로 바꿀 수 없습니다.</translation>
    </message>
    <message>
        <source>tabs</source>
        <translation>탭</translation>
    </message>
    <message>
        <source>tangent</source>
        <translation>접선</translation>
    </message>
    <message>
        <source>target</source>
        <translation>목푯값</translation>
    </message>
    <message>
        <source>text</source>
        <translation>텍스트</translation>
    </message>
    <message>
        <source>that would overwrite the file that this was made from. Choose another name.</source>
        <translation>이 결과를 만든 원본 파일을 덮어쓰게 됩니다. 다른 이름을 고르세요.</translation>
    </message>
    <message>
        <source>the Hessian is singular here</source>
        <translation>여기서는 헤세 행렬이 특이행렬</translation>
    </message>
    <message>
        <source>the Hessian&apos;s largest eigenvalue</source>
        <translation>헤세 행렬의 최대 고윳값</translation>
    </message>
    <message>
        <source>the contour through the end</source>
        <translation>끝점을 지나는 등고선</translation>
    </message>
    <message>
        <source>the curvature is not defined</source>
        <translation>곡률이 정의되지 않음</translation>
    </message>
    <message>
        <source>the direction of ∇f</source>
        <translation>∇f의 방향</translation>
    </message>
    <message>
        <source>the direction of −∇f</source>
        <translation>−∇f의 방향</translation>
    </message>
    <message>
        <source>the disk is full.</source>
        <translation>디스크가 가득 찼습니다.</translation>
    </message>
    <message>
        <source>the flow at time Σ rates</source>
        <translation>시간 Σ 학습률에서의 흐름</translation>
    </message>
    <message>
        <source>the free step</source>
        <translation>제약 없는 스텝</translation>
    </message>
    <message>
        <source>the gap ∇f·(x − s)</source>
        <translation>간격 ∇f·(x − s)</translation>
    </message>
    <message>
        <source>the gradient step from there</source>
        <translation>그곳에서의 경사 스텝</translation>
    </message>
    <message>
        <source>the linear model</source>
        <translation>선형 모델</translation>
    </message>
    <message>
        <source>the local quadratic</source>
        <translation>이차 근사</translation>
    </message>
    <message>
        <source>the look-ahead point</source>
        <translation>내다보는 점</translation>
    </message>
    <message>
        <source>the next batch is prepared meanwhile</source>
        <translation>그동안 다음 배치를 준비</translation>
    </message>
    <message>
        <source>the next simplex</source>
        <translation>다음 심플렉스</translation>
    </message>
    <message>
        <source>the optimum for each μ</source>
        <translation>각 μ에서의 최적점</translation>
    </message>
    <message>
        <source>the others</source>
        <translation>나머지</translation>
    </message>
    <message>
        <source>the parabola of curvature L</source>
        <translation>곡률이 L인 포물선</translation>
    </message>
    <message>
        <source>the run</source>
        <translation>실행 경로</translation>
    </message>
    <message>
        <source>the run ends here</source>
        <translation>여기서 실행 끝</translation>
    </message>
    <message>
        <source>the simplex</source>
        <translation>심플렉스</translation>
    </message>
    <message>
        <source>the step</source>
        <translation>스텝</translation>
    </message>
    <message>
        <source>the textbook&apos;s iterates</source>
        <translation>교과서의 반복점</translation>
    </message>
    <message>
        <source>the trial taken</source>
        <translation>채택한 시험점</translation>
    </message>
    <message>
        <source>the trusted radius Δ</source>
        <translation>신뢰 반지름 Δ</translation>
    </message>
    <message>
        <source>there are fewer rows than coefficients</source>
        <translation>행이 계수보다 적기</translation>
    </message>
    <message>
        <source>this batch&apos;s loss</source>
        <translation>이 배치의 손실</translation>
    </message>
    <message>
        <source>this kink bends the wrong way for subgradients</source>
        <translation>반대로 꺾여 서브그래디언트이 없음</translation>
    </message>
    <message>
        <source>this step descends F at μ =</source>
        <translation>이 스텝이 내려가는 F의 μ</translation>
    </message>
    <message>
        <source>time</source>
        <translation>시간</translation>
    </message>
    <message>
        <source>training</source>
        <translation>훈련</translation>
    </message>
    <message>
        <source>trials refused</source>
        <translation>기각한 시험점</translation>
    </message>
    <message>
        <source>true loss</source>
        <translation>실제 손실</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>참 또는 거짓</translation>
    </message>
    <message>
        <source>tuned momentum</source>
        <translation>조정한 모멘텀</translation>
    </message>
    <message>
        <source>turned {angle}°</source>
        <translation>{angle}° 회전</translation>
    </message>
    <message>
        <source>two or more spaces</source>
        <translation>공백 둘 이상</translation>
    </message>
    <message>
        <source>typical, by formula</source>
        <translation>공식의 예상값</translation>
    </message>
    <message>
        <source>undefined</source>
        <translation>정의 안 됨</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>미완료</translation>
    </message>
    <message>
        <source>unscaled</source>
        <translation>원래 단위</translation>
    </message>
    <message>
        <source>unsettled</source>
        <translation>미수렴</translation>
    </message>
    <message>
        <source>updates</source>
        <translation>갱신</translation>
    </message>
    <message>
        <source>validation</source>
        <translation>검증</translation>
    </message>
    <message>
        <source>validation accuracy</source>
        <translation>검증 정확도</translation>
    </message>
    <message>
        <source>validation loss</source>
        <translation>검증 손실</translation>
    </message>
    <message>
        <source>validation {share} (seed {seed})</source>
        <translation>검증 {share} (시드 {seed})</translation>
    </message>
    <message>
        <source>valley through {point}</source>
        <translation>{point} 지점의 골짜기</translation>
    </message>
    <message>
        <source>value</source>
        <translation>값</translation>
    </message>
    <message>
        <source>variance, with measured points</source>
        <translation>분산(점은 측정값)</translation>
    </message>
    <message>
        <source>vertical bars</source>
        <translation>세로선</translation>
    </message>
    <message>
        <source>w = weight × its feature&apos;s s.d.</source>
        <translation>w = 가중치 × 특성의 표준편차</translation>
    </message>
    <message>
        <source>weight of {name}</source>
        <translation>{name}의 가중치</translation>
    </message>
    <message>
        <source>weight w</source>
        <translation>가중치 w</translation>
    </message>
    <message>
        <source>what each must bring under eps</source>
        <translation>eps 아래로 줄여야 하는 값</translation>
    </message>
    <message>
        <source>where it is level</source>
        <translation>근사가 수평인 곳</translation>
    </message>
    <message>
        <source>where the runs end</source>
        <translation>실행이 끝난 곳</translation>
    </message>
    <message>
        <source>with the noise</source>
        <translation>잡음 포함</translation>
    </message>
    <message>
        <source>with the penalty</source>
        <translation>벌점 포함</translation>
    </message>
    <message>
        <source>y = x₁ + 2x₂ + 3 exactly. Nothing is automatic here, so your own loop should give the same digits.</source>
        <translation>정확히 y = x₁ + 2x₂ + 3입니다. 자동 처리가 없으므로 직접 짠 반복문과 같은 값이 나와야 합니다.</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>있음</translation>
    </message>
    <message>
        <source>yes or no</source>
        <translation>예/아니요</translation>
    </message>
    <message>
        <source>you may not write there, or another program has it open.</source>
        <translation>쓰기 권한이 없거나 다른 프로그램이 사용 중입니다.</translation>
    </message>
    <message>
        <source>your path</source>
        <translation>내 경로</translation>
    </message>
    <message>
        <source>{action}, up to {most} in all.</source>
        <translation>{action}. 모두 {most}개까지입니다.</translation>
    </message>
    <message>
        <source>{classes} classes with {count} coefficients each are more than the {limit:,} that a fit can have.</source>
        <translation>클래스 {classes}개에 계수가 {count}개씩이면 한도인 {limit:,}개를 넘습니다.</translation>
    </message>
    <message>
        <source>{constraint}: active</source>
        <translation>{constraint}: 활성</translation>
    </message>
    <message>
        <source>{constraint}: slack</source>
        <translation>{constraint}: 비활성</translation>
    </message>
    <message>
        <source>{count:,} estimates ĝ</source>
        <translation>추정값 ĝ {count:,}개</translation>
    </message>
    <message>
        <source>{count} MB</source>
        <translation>{count} MB</translation>
    </message>
    <message>
        <source>{count} cells</source>
        <translation>{count}개 셀</translation>
    </message>
    <message>
        <source>{count} columns</source>
        <translation>{count}개 열</translation>
    </message>
    <message>
        <source>{count} drawn: {rows}</source>
        <translation>{count}개 뽑힘: {rows}</translation>
    </message>
    <message>
        <source>{count} features on {rows:,} rows are too many to keep. Lower the degree, or use fewer columns.</source>
        <translation>{rows:,}행에 특성 {count}개는 너무 많아 담을 수 없습니다. 차수를 낮추거나 열을 줄이세요.</translation>
    </message>
    <message>
        <source>{count} frames in {seconds} seconds. The preview shows only some of them.</source>
        <translation>{seconds}초 동안 {count}프레임입니다. 미리 보기에는 일부만 나옵니다.</translation>
    </message>
    <message>
        <source>{count} maxima found</source>
        <translation>극대점 {count}개 발견</translation>
    </message>
    <message>
        <source>{count} minima found</source>
        <translation>극소점 {count}개 발견</translation>
    </message>
    <message>
        <source>{count} of the runs</source>
        <translation>실행 중 {count}개</translation>
    </message>
    <message>
        <source>{count} real numbers</source>
        <translation>실수 {count}개</translation>
    </message>
    <message>
        <source>{count} rows</source>
        <translation>{count}개 행</translation>
    </message>
    <message>
        <source>{count} runs</source>
        <translation>실행 {count}번</translation>
    </message>
    <message>
        <source>{count} steps</source>
        <translation>{count}스텝</translation>
    </message>
    <message>
        <source>{escaped} of {count} runs ({share:.0%} ± {error:.0%}) end below full batch</source>
        <translation>실행 {count}번 중 {escaped}번({share:.0%} ± {error:.0%})이 전체 배치보다 낮게 끝남</translation>
    </message>
    <message>
        <source>{first} and {count:,} more</source>
        <translation>{first} 외 {count:,}개</translation>
    </message>
    <message>
        <source>{f} along {name}:  ∂{f}/∂{name} = {slope}</source>
        <translation>{name} 방향의 {f}:  ∂{f}/∂{name} = {slope}</translation>
    </message>
    <message>
        <source>{handling} ({name})</source>
        <translation>{handling} ({name})</translation>
    </message>
    <message>
        <source>{handling} works with gradient descent, line search or Newton, not {name}.</source>
        <translation>{handling}에는 경사하강법, 직선 탐색, 뉴턴법만 쓸 수 있습니다. 지금 고른 것: {name}.</translation>
    </message>
    <message>
        <source>{help} Leave it empty for the default.</source>
        <translation>{help} 비워 두면 기본값을 씁니다.</translation>
    </message>
    <message>
        <source>{key} must be a set of named values.</source>
        <translation>{key}의 값은 이름 붙은 값의 모음이어야 합니다.</translation>
    </message>
    <message>
        <source>{key} or {other}</source>
        <translation>{key} 또는 {other}</translation>
    </message>
    <message>
        <source>{lit} of the batch&apos;s {rows:,} rows are lit</source>
        <translation>배치의 {rows:,}개 행 중 {lit}개 표시</translation>
    </message>
    <message>
        <source>{name} can have at most {most:,} characters.</source>
        <translation>{name}에는 {most:,}자까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>{name} cannot be computed.</source>
        <translation>{name} 값을 계산할 수 없습니다.</translation>
    </message>
    <message>
        <source>{name} cannot be projected onto constraints. Choose an optimizer with a rate, or SLSQP. Newton and line search also work with a penalty or a barrier.</source>
        <translation>{name}: 제약 조건 위로 사영할 수 없는 방법입니다. 학습률이 있는 방법이나 SLSQP를 고르세요. 뉴턴법과 직선 탐색은 벌점법이나 장벽법과 함께 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>{name} cannot be “{value}”.</source>
        <translation>{name}에는 “{value}” 값을 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>{name} cannot take the proximal step that an L1 penalty needs. Choose an optimizer with a rate, such as gradient descent.</source>
        <translation>{name}: L1 벌점에 필요한 근접 스텝을 쓸 수 없습니다. 경사하강법처럼 학습률이 있는 최적화 방법을 고르세요.</translation>
    </message>
    <message>
        <source>{name} does not apply to this lab&apos;s figures.</source>
        <translation>이 실험실의 그림에는 {name} 옵션을 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>{name} has an entry too large to compute with.</source>
        <translation>{name}에 계산하기에 너무 큰 성분이 있습니다.</translation>
    </message>
    <message>
        <source>{name} has been changed elsewhere since it was opened or saved here. Replacing it would lose those changes.</source>
        <translation>{name} 파일이 여기서 열거나 저장한 뒤에 다른 곳에서 바뀌었습니다. 덮어쓰면 그 변경 내용을 잃게 됩니다.</translation>
    </message>
    <message>
        <source>{name} has columns or rows that this fit leaves out because of gaps. Replacing it would lose them.</source>
        <translation>{name} 파일에는 빈칸 때문에 지금의 적합에서 빠진 열이나 행이 있습니다. 덮어쓰면 그 내용을 잃게 됩니다.</translation>
    </message>
    <message>
        <source>{name} has more than two dimensions.</source>
        <translation>{name}의 차원이 2보다 큽니다.</translation>
    </message>
    <message>
        <source>{name} has more than {most:,} values.</source>
        <translation>{name}의 값이 {most:,}개보다 많습니다.</translation>
    </message>
    <message>
        <source>{name} has no numbers in it.</source>
        <translation>{name}에 숫자가 없습니다.</translation>
    </message>
    <message>
        <source>{name} has no rate to schedule.</source>
        <translation>{name}에는 스케줄을 적용할 학습률이 없습니다.</translation>
    </message>
    <message>
        <source>{name} has no rate to sweep.</source>
        <translation>{name}에는 탐색할 학습률이 없습니다.</translation>
    </message>
    <message>
        <source>{name} has no value here.</source>
        <translation>이 점에서는 {name}의 값이 정의되지 않습니다.</translation>
    </message>
    <message>
        <source>{name} holds no answers.</source>
        <translation>{name} 파일에는 정답이 없습니다.</translation>
    </message>
    <message>
        <source>{name} holds the answers. --no-answers leaves them out.</source>
        <translation>{name} 파일에 정답이 들어 있습니다. 빼려면 --no-answers 옵션을 쓰세요.</translation>
    </message>
    <message>
        <source>{name} is a keyword of descend, not of fit.</source>
        <translation>{name}: fit 함수가 아니라 descend 함수의 키워드입니다.</translation>
    </message>
    <message>
        <source>{name} is a way to handle constraints, and there are none.</source>
        <translation>{name}: 제약 조건을 다루는 방법인데, 제약 조건이 없습니다.</translation>
    </message>
    <message>
        <source>{name} is already there. Replace it?</source>
        <translation>{name} 파일이 이미 있습니다. 바꿀까요?</translation>
    </message>
    <message>
        <source>{name} is too large: the most is {rows} rows and {columns} columns.</source>
        <translation>{name}의 크기가 너무 큽니다. {rows}행 {columns}열까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>{name} is used {count} times, so the chain rule adds up {count} terms.</source>
        <translation>{name}의 값이 {count}곳에 쓰이므로 연쇄 법칙의 항 {count}개를 더합니다.</translation>
    </message>
    <message>
        <source>{name} is worked out from its inputs, and kept.</source>
        <translation>입력으로부터 {name}의 값을 계산해 저장합니다.</translation>
    </message>
    <message>
        <source>{name} loss</source>
        <translation>{name} 손실</translation>
    </message>
    <message>
        <source>{name} loss + penalty</source>
        <translation>{name} 손실 + 벌점</translation>
    </message>
    <message>
        <source>{name} loss above the least</source>
        <translation>최솟값을 뺀 {name} 손실</translation>
    </message>
    <message>
        <source>{name} must be one row or one column of numbers.</source>
        <translation>{name}에는 한 행 또는 한 열의 숫자를 써야 합니다.</translation>
    </message>
    <message>
        <source>{name} must be {wanted}, not {value}.</source>
        <translation>{name}에 필요한 값은 {wanted}인데 입력값은 {value}입니다.</translation>
    </message>
    <message>
        <source>{name} must return {wanted}, not {value}.</source>
        <translation>{name}의 반환값은 {wanted}여야 합니다. 받은 값: {value}</translation>
    </message>
    <message>
        <source>{name} needs an argument, as in {name}(x).</source>
        <translation>{name}에는 {name}(x)처럼 인수가 필요합니다.</translation>
    </message>
    <message>
        <source>{name} needs exact gradients, so it takes neither minibatches nor noise.</source>
        <translation>{name}: 정확한 기울기가 필요하므로 미니배치나 잡음과 함께 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>{name} needs one finite number for each start.</source>
        <translation>{name}에는 시작점마다 유한한 수가 하나씩 필요합니다.</translation>
    </message>
    <message>
        <source>{name} needs the whole Hessian, so it takes at most {most:,} variables.</source>
        <translation>{name}: 헤세 행렬 전체가 필요하므로 변수는 최대 {most:,}개입니다.</translation>
    </message>
    <message>
        <source>{name} needs {count} arguments, separated by commas.</source>
        <translation>{name}에는 쉼표로 구분한 인수 {count}개가 필요합니다.</translation>
    </message>
    <message>
        <source>{name} takes at most {count} arguments.</source>
        <translation>{name}의 인수는 {count}개까지입니다.</translation>
    </message>
    <message>
        <source>{name} takes one argument. Write decimals with a point: 0.5.</source>
        <translation>{name}의 인수는 하나입니다. 소수점은 0.5처럼 점으로 쓰세요.</translation>
    </message>
    <message>
        <source>{name}, at the end</source>
        <translation>{name}, 끝점</translation>
    </message>
    <message>
        <source>{name}, at the start</source>
        <translation>{name}, 시작점</translation>
    </message>
    <message>
        <source>{name}, centred</source>
        <translation>{name}, 중심화</translation>
    </message>
    <message>
        <source>{name}, row {row}, column {column}:</source>
        <translation>{name}의 {row}행 {column}열:</translation>
    </message>
    <message>
        <source>{name}, shallow</source>
        <translation>{name}, 완만함</translation>
    </message>
    <message>
        <source>{name}, standardised</source>
        <translation>{name}(표준화)</translation>
    </message>
    <message>
        <source>{name}, steep</source>
        <translation>{name}, 가파름</translation>
    </message>
    <message>
        <source>{name}, step {step} → {next}</source>
        <translation>{name}, 스텝 {step} → {next}</translation>
    </message>
    <message>
        <source>{name}: {verdict}</source>
        <translation>{name}: {verdict}</translation>
    </message>
    <message>
        <source>{norm} &gt; {eps}, but the run ends here</source>
        <translation>{norm} &gt; {eps}, 그러나 여기서 실행 끝</translation>
    </message>
    <message>
        <source>{norm} &gt; {eps}, so go on</source>
        <translation>{norm} &gt; {eps}, 계속</translation>
    </message>
    <message>
        <source>{norm} ≤ {eps}, but not settled, so go on</source>
        <translation>{norm} ≤ {eps}, 아직 수렴 전이라 계속</translation>
    </message>
    <message>
        <source>{norm} ≤ {eps}, so stop</source>
        <translation>{norm} ≤ {eps}, 정지</translation>
    </message>
    <message>
        <source>{optimizer} has no setting “{name}”.</source>
        <translation>{optimizer}에는 “{name}” 설정이 없습니다.</translation>
    </message>
    <message>
        <source>{place}    f is not defined here</source>
        <translation>{place}    여기서는 f가 정의되지 않음</translation>
    </message>
    <message>
        <source>{rows} skipped above the data.</source>
        <translation>데이터 위에서 건너뜀: {rows}.</translation>
    </message>
    <message>
        <source>{rows} skipped as totals or notes.</source>
        <translation>합계나 메모로 보아 건너뜀: {rows}.</translation>
    </message>
    <message>
        <source>{share:.0%} are empty</source>
        <translation>빈 배치 {share:.0%}</translation>
    </message>
    <message>
        <source>{sizes}: {count:,} weights and biases</source>
        <translation>{sizes}: 가중치와 편향 {count:,}개</translation>
    </message>
    <message>
        <source>{size}: fits</source>
        <translation>{size}: 들어감</translation>
    </message>
    <message>
        <source>{size}: too big</source>
        <translation>{size}: 초과</translation>
    </message>
    <message>
        <source>{stage} of {count}</source>
        <translation>{count}단계 중 {stage}</translation>
    </message>
    <message>
        <source>{steps} steps</source>
        <translation>{steps}스텝</translation>
    </message>
    <message>
        <source>{target}: network {sizes}, {activation}, initial scale {scale}, seed {seed}</source>
        <translation>{target}: 신경망 {sizes}, {activation}, 초기 크기 {scale}, 시드 {seed}</translation>
    </message>
    <message>
        <source>{text} has none of the variables: {names}.</source>
        <translation>{text}에는 변수가 하나도 없습니다. 변수: {names}.</translation>
    </message>
    <message>
        <source>{top}/lr, the edge of stability</source>
        <translation>{top}/lr, 안정성의 경계</translation>
    </message>
    <message>
        <source>{what}: one fewer</source>
        <translation>{what}: 하나 줄이기</translation>
    </message>
    <message>
        <source>{what}: one more</source>
        <translation>{what}: 하나 늘리기</translation>
    </message>
    <message>
        <source>{width} × {height} cm on paper, at {dpi} pixels to the inch.</source>
        <translation>인치당 {dpi}픽셀로 인쇄하면 {width} × {height} cm입니다.</translation>
    </message>
    <message>
        <source>± is the standard error. Draws: {count:,}.</source>
        <translation>±는 표준오차입니다. 뽑은 횟수: {count:,}.</translation>
    </message>
    <message>
        <source>Δ = {radius}: refused</source>
        <translation>Δ = {radius}: 기각</translation>
    </message>
    <message>
        <source>η follows the best value η*</source>
        <translation>η를 최적값 η*에 맞춤</translation>
    </message>
    <message>
        <source>η is at the limit 2/σ₁², so ρ = 1: the steep coordinate flips for ever.</source>
        <translation>η가 한계 2/σ₁²과 같아 ρ = 1입니다. 가파른 좌표의 부호가 끝없이 뒤집힙니다.</translation>
    </message>
    <message>
        <source>η is past the limit 2/σ₁² = {limit}, so ρ = {rho}.</source>
        <translation>η가 한계 2/σ₁² = {limit}보다 커서 ρ = {rho}입니다.</translation>
    </message>
    <message>
        <source>η* = 2/(σ₁² + σᵣ²). Clear this to choose the step size yourself.</source>
        <translation>η* = 2/(σ₁² + σᵣ²)입니다. 학습률을 직접 정하려면 끄세요.</translation>
    </message>
    <message>
        <source>θ along {direction}</source>
        <translation>{direction} 방향의 θ</translation>
    </message>
    <message>
        <source>θ lists the coefficients, in standardised units.</source>
        <translation>θ는 계수를 모은 것이며, 표준화한 단위입니다.</translation>
    </message>
    <message>
        <source>θ lists the coefficients.</source>
        <translation>θ는 계수를 모은 것입니다.</translation>
    </message>
    <message>
        <source>κ = σ₁/σᵣ is the condition number of A. That of the Hessian is κ². From 1 to 1e6.</source>
        <translation>κ = σ₁/σᵣ은 A의 조건수이고, 헤세 행렬의 조건수는 κ²입니다. 1부터 1e6까지입니다.</translation>
    </message>
    <message>
        <source>κ, of A</source>
        <translation>A의 κ</translation>
    </message>
    <message>
        <source>κ², of the Hessian</source>
        <translation>헤세 행렬의 κ²</translation>
    </message>
    <message>
        <source>ν blends plain descent with momentum. Edit the rule, or press + to race it.</source>
        <translation>ν는 기본 경사하강법과 모멘텀을 섞습니다. 규칙을 고치거나 +를 눌러 경주해 보세요.</translation>
    </message>
    <message>
        <source>‖running mean − full gradient‖</source>
        <translation>‖누적 평균 − 전체 그래디언트‖</translation>
    </message>
    <message>
        <source>‖∇L‖, standardised</source>
        <translation>‖∇L‖(표준화)</translation>
    </message>
    <message>
        <source>“...” stands for entries left out of {name}. Paste all.</source>
        <translation>“...”은 {name}에서 생략된 성분을 뜻합니다. 모두 붙여넣으세요.</translation>
    </message>
    <message>
        <source>“{formula}” is not valid LaTeX.</source>
        <translation>올바른 LaTeX가 아닙니다: “{formula}”</translation>
    </message>
    <message>
        <source>“{name}” cannot be both the target and a feature.</source>
        <translation>“{name}” 열을 목푯값과 특성에 함께 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>“{name}” has {count:,} different values, and a target can have at most {limit} classes. Choose another target, or a loss for numbers.</source>
        <translation>“{name}” 열에는 서로 다른 값이 {count:,}개 있는데, 목푯값의 클래스는 {limit}개까지입니다. 다른 목푯값이나 수치용 손실을 고르세요.</translation>
    </message>
    <message>
        <source>“{name}” has {count} classes. More than two need the log loss, and no typed model.</source>
        <translation>“{name}” 열에는 클래스가 {count}개 있습니다. 셋 이상이면 로그 손실을 써야 하고, 직접 입력한 모델은 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>“{name}” is crawling: unequal scales make the Hessian&apos;s condition number {condition}.</source>
        <translation>“{name}” 계수가 느리게 움직입니다. 스케일이 서로 달라 헤세 행렬의 조건수가 {condition}입니다.</translation>
    </message>
    <message>
        <source>“{name}” is in per cent: 5% is read as 0.05.</source>
        <translation>“{name}” 열은 백분율입니다. 5%는 0.05로 읽습니다.</translation>
    </message>
    <message>
        <source>“{name}” is in {unit}.</source>
        <translation>“{name}” 열의 단위는 {unit}입니다.</translation>
    </message>
    <message>
        <source>“{name}” is read as a parameter.</source>
        <translation>매개변수로 읽은 이름: “{name}”.</translation>
    </message>
    <message>
        <source>“{name}” is so far from 0, beside its range, that rounding would spoil this fit. Count from a nearer origin: write {shifted} in its place.</source>
        <translation>“{name}” 값이 범위에 비해 0에서 너무 멀어 반올림 오차가 적합을 망칩니다. 더 가까운 원점에서 세도록 {shifted} 형태로 바꿔 쓰세요.</translation>
    </message>
    <message>
        <source>“{name}” is the only column of numbers, and a fit needs two.</source>
        <translation>숫자 열이 “{name}” 하나뿐입니다. 적합에는 두 개가 필요합니다.</translation>
    </message>
    <message>
        <source>“{name}” was not written.</source>
        <translation>“{name}” 파일을 저장하지 않았습니다.</translation>
    </message>
    <message>
        <source>“{path}” cannot be read: {reason}.</source>
        <translation>“{path}” 파일을 읽을 수 없습니다: {reason}.</translation>
    </message>
    <message>
        <source>“{text}” cannot stand here.</source>
        <translation>여기에는 “{text}” 기호가 올 수 없습니다.</translation>
    </message>
    <message>
        <source>“{text}” could be {large} or {small}. Type the one that you mean.</source>
        <translation>“{text}”의 뜻이 {large}인지 {small}인지 알 수 없습니다. 원하는 값을 입력하세요.</translation>
    </message>
    <message>
        <source>“{text}” has no meaning in a formula.</source>
        <translation>“{text}” 기호는 수식에 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>“{text}” is not a number.</source>
        <translation>숫자가 아닙니다: “{text}”.</translation>
    </message>
    <message>
        <source>“{text}” is outside the rows of {name}.</source>
        <translation>“{text}” 부분이 {name}의 행 밖에 있습니다.</translation>
    </message>
    <message>
        <source>… and {count} more, under All steps.</source>
        <translation>… 나머지 {count}개는 모든 스텝 탭에 있습니다.</translation>
    </message>
    <message>
        <source>∇f calls</source>
        <translation>∇f 호출</translation>
    </message>
</context>
</TS>
